#include "notation/words.hpp"

#include <algorithm>
#include <span>

namespace terra::notation {
namespace {

struct Alias {
  std::string_view name;
  int number;
};

constexpr std::array<Alias, 8> kTerrainAliases{{{"DESERT", kYellow},
                                                {"PLAINS", kBrown},
                                                {"SWAMP", kBlack},
                                                {"LAKES", kBlue},
                                                {"FOREST", kGreen},
                                                {"MOUNTAINS", kGray},
                                                {"GREY", kGray},
                                                {"WASTELAND", kRed}}};
constexpr std::array<Alias, 6> kBuildingAliases{{{"DWELLING", kDwelling},
                                                 {"TRADINGPOST", kTradingPost},
                                                 {"TRADINGHOUSE", kTradingPost},
                                                 {"TEMPLE", kTemple},
                                                 {"STRONGHOLD", kStronghold},
                                                 {"SANCTUARY", kSanctuary}}};
constexpr std::array<Alias, 4> kFactionAliases{{{"DJINNI", kDjinn},
                                                {"THEENLIGHTENED", kEnlightened},
                                                {"GOLDDIGGERS", kProspectors},
                                                {"TIMETRAVELERS", kTimeTravellers}}};

constexpr auto kFactionNames = [] {
  std::array<std::string_view, kFactions> names;
  for (int faction = 0; faction < kFactions; ++faction)
    names[faction] = kFactionTable[faction].name;
  return names;
}();

std::string squeezed(std::string_view name) {
  std::string plain = upper(name);
  std::erase_if(plain, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return plain;
}

[[noreturn]] void refuse_name(std::string_view noun, std::string_view name,
                              std::string_view choices) {
  throw Senseless(say({"unknown ", noun, " ", quoted(name), ": choose from ", choices.substr(2)}));
}

int look_up(std::string_view noun, std::string_view name, std::span<const std::string_view> names,
            std::span<const Alias> aliases = {}) {
  const std::string plain = squeezed(name);
  for (int number = 0; number < std::ssize(names); ++number) {
    if (upper(names[number]) == plain) return number;
  }
  for (const Alias& alias : aliases) {
    if (alias.name == plain) return alias.number;
  }
  std::string choices;
  for (const std::string_view known : names) choices += say({", ", known});
  refuse_name(noun, name, choices);
}

int tile_named(std::string_view noun, std::string_view name, std::string_view stem, int count) {
  const std::string plain = squeezed(name);
  std::string choices;
  for (int number = 0; number < count; ++number) {
    const std::string known = say({stem, number + 1});
    if (known == plain) return number;
    choices.append(", ").append(known);
  }
  refuse_name(noun, name, choices);
}

std::string shifted(std::string_view text, char from, char to) {
  std::string result(text);
  for (char& c : result) {
    if (c >= from && c <= from + ('Z' - 'A')) c = static_cast<char>(c - from + to);
  }
  return result;
}

}  // namespace

std::string text_of(const Rate& rate) {
  return say({rate.price, rate.source, " to ", rate.gain, rate.target,
              rate.coins != 0 ? say({"+", rate.coins, "C"}) : ""});
}

int terrain_named(std::string_view name) {
  return look_up("terrain", name, kTerrainNames, kTerrainAliases);
}

int color_named(std::string_view name) {
  const int terrain = terrain_named(name);
  if (terrain >= kColors) throw Senseless(say({lower(name), " is not one of the seven colours"}));
  return terrain;
}

int building_named(std::string_view name) {
  return look_up("building", name, kBuildingNames, kBuildingAliases);
}

int cult_named(std::string_view name) { return look_up("cult", name, kCultNames); }

int space_named(std::string_view name) { return look_up("space", name, kSpaceNames); }

int faction_named(std::string_view name) {
  return look_up("faction", name, kFactionNames, kFactionAliases);
}

int bonus_named(std::string_view name) {
  return tile_named("bonus tile", name, "BON", kBonusTiles);
}

int favor_named(std::string_view name) {
  return tile_named("favor tile", name, "FAV", kFavorTiles);
}

int town_named(std::string_view name) { return tile_named("town tile", name, "TW", kTownTiles); }

Hex hex_named(const Board& board, std::string_view name) {
  const Hex hex = board.find(name);
  if (hex == kNoHex) throw Senseless(say({"this board has no hex ", quoted(name)}));
  return hex;
}

std::string_view good_named(std::string_view name) noexcept {
  const std::string_view one = name.ends_with('S') ? name.substr(0, name.size() - 1) : name;
  constexpr std::array<std::string_view, 4> kWords{"COIN", "WORKER", "PRIEST", "POWER"};
  for (std::size_t good = 0; good < kWords.size(); ++good) {
    if (one == kWords[good]) return kGoodNames[good];
  }
  return one == "TOKEN" ? one : name;
}

std::string speaker(const State& state, Seat seat) {
  const Faction faction = state.players[seat].faction;
  return faction == kNoFaction ? say({"player", seat + 1}) : say({kFactionNames[faction]});
}

std::string quoted(std::string_view text) {
  constexpr std::size_t kMostShown = 58;
  std::string shown = "'";
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool begins_letter = (static_cast<unsigned char>(text[at]) & 0xC0U) != 0x80U;
    if (at >= kMostShown && begins_letter) return shown + "...";
    shown += text[at] == 0 ? "\\x00" : text.substr(at, 1);  // which would end an exception's text
  }
  return shown + "'";
}

std::vector<std::string_view> pieces_of(std::string_view text, char mark) {
  std::vector<std::string_view> pieces;
  for (std::size_t from = 0; from < text.size();) {
    const std::size_t end = std::min(text.find(mark, from), text.size());
    const std::string_view piece = trimmed(text.substr(from, end - from));
    if (!piece.empty()) pieces.push_back(piece);
    from = end + 1;
  }
  return pieces;
}

std::string_view trimmed(std::string_view text) noexcept {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

std::string upper(std::string_view text) { return shifted(text, 'a', 'A'); }

std::string lower(std::string_view text) { return shifted(text, 'A', 'a'); }

std::string say(std::initializer_list<Part> parts) {
  std::string text;
  for (const Part& part : parts) {
    text += part.is_number ? std::string_view(std::to_string(part.number)) : part.text;
  }
  return text;
}

}  // namespace terra::notation
