#include "notation/read.hpp"

#include <algorithm>
#include <limits>

#include "notation/form.hpp"
#include "notation/words.hpp"
#include "rules/action_parts.hpp"
#include "rules/printed.hpp"
#include "rules/spaces.hpp"

namespace terra::notation {
namespace {

using Readings = std::vector<Reading>;

constexpr std::size_t kLongestCommand = 80;
constexpr int kMostArgument = std::numeric_limits<decltype(Step::argument)>::max();

// A command that fits a form, and where it is given.
struct Said {
  const Board& board;
  const State& state;
  Seat seat;
  Words words;

  [[nodiscard]] bool has(int word) const noexcept { return !words[word].empty(); }
  [[nodiscard]] int number(int word, int otherwise = 1) const noexcept {
    int value = has(word) ? 0 : otherwise;
    for (const char digit : words[word]) value = 10 * value + (digit - '0');
    return value;
  }
  [[nodiscard]] Hex hex(int word) const { return hex_named(board, words[word]); }
  [[nodiscard]] const Player& player() const noexcept { return state.players[seat]; }
};

Readings only(int action, int times = 1, int argument = 0) {
  return {{static_cast<Action>(action), times, argument}};
}

Action id_of(const ActionParts& parts, std::string_view fault = "the game has no such action") {
  if (const std::optional<Action> action = action_of(parts)) return *action;
  throw Senseless(std::string(fault));
}

Readings on_hex(const Said& said, Kind kind, int subject = 0,
                std::string_view fault = "the game has no such action") {
  return only(id_of({kind, subject, 0, said.board.cell_of[said.hex(0)]}, fault));
}

// The amounts that actions of a kind can have.
std::pair<int, int> amounts_of(Kind kind) noexcept {
  std::pair range{std::numeric_limits<int>::max(), 0};
  for (Action action = 0; action < id::kOnHex; ++action) {
    const ActionParts parts = parts_of(action);
    if (parts.kind != kind) continue;
    range = {std::min(range.first, parts.amount), std::max(range.second, parts.amount)};
  }
  return range;
}

// An action with an amount. The fault is `before`, the amounts that there are, and `after`.
Action counted(const ActionParts& parts, std::string_view before, std::string_view after) {
  if (const std::optional<Action> action = action_of(parts)) return *action;
  const auto [least, most] = amounts_of(parts.kind);
  throw Senseless(say({before, least, " to ", most, after}));
}

void check_has_faction(const State& state, Seat seat) {
  if (state.players[seat].faction == kNoFaction) {
    throw Refused(say({"seat ", seat, " has no faction yet"}));
  }
}

template <typename Names>
int place_in(const Names& names, std::string_view name) noexcept {
  return static_cast<int>(std::ranges::find(names, name) - names.begin());
}

// On the map

Readings read_build(const Said& said) {
  // The Atlanteans' first building
  const bool is_seat = said.state.round == 0 && decision(said.state) == Decision::kUpgrade;
  return is_seat ? on_hex(said, Kind::kUpgrade, kStronghold) : on_hex(said, Kind::kBuild);
}

Readings read_upgrade(const Said& said) {
  return on_hex(said, Kind::kUpgrade, building_named(said.words[1]),
                "an upgrade is to TP, TE, SH or SA");
}

Readings read_transform(const Said& said) {
  const auto terrain = [&]() -> int {
    if (said.has(1)) return terrain_named(said.words[1]);
    const Hex hex = said.hex(0);
    check_has_faction(said.state, said.seat);
    return default_terrain(said.board, said.state, said.seat, hex);
  };
  return on_hex(said, Kind::kTransform, terrain(), "no hex can be made into that terrain");
}

Readings read_bridge(const Said& said) {
  const auto [top, bottom] = std::minmax({said.hex(0), said.hex(1)});
  const auto span = std::ranges::find(kBridgeSpans, static_cast<unsigned>(bottom - top));
  if (span == kBridgeSpans.end()) throw Senseless("no bridge can join these two hexes");
  return only(
      hex_action(said.board, kBridgePlane + static_cast<int>(span - kBridgeSpans.begin()), top));
}

// Older ledgers name the banks, not the river.
Readings read_connect(const Said& said) {
  if (!said.has(1)) return on_hex(said, Kind::kConnect);
  Bitboard rivers = said.board.river;
  for (int bank = 0; bank < 3 && said.has(bank); ++bank) {
    rivers = rivers & said.board.neighbors[said.hex(bank)];
  }
  if (!rivers.any()) throw Senseless("no river hex touches all of these hexes");
  Readings all;
  for (const Hex river : rivers) all.push_back({hex_action(said.board, kConnectPlane, river)});
  // Two at most. Which is tried first decides how a stored ledger replays.
  const auto name = [&](Reading it) {
    return said.board.name(said.board.hex_of[kDecoded[it.action].cell]);
  };
  if (name(all.back()) < name(all.front())) std::swap(all.front(), all.back());
  return all;
}

// Goods

Readings convert(const Said& said, int paid, std::string_view source, int gained,
                 std::string_view target, std::optional<int> coins) {
  paid = std::max(paid, 1);
  gained = std::max(gained, 1);
  if (source == "W" && gained == 1 && target == "BRIDGE") {
    const int due = kSpaceTable[kActE].price.workers;
    if (paid != due) throw Senseless(say({"a bridge costs ", due, " W"}));
    return only(space_action(kActE));
  }
  if (source == "W" && target == "P") {
    return only(counted({Kind::kOrdain, 0, paid == gained ? paid : 0}, "the darklings ordain ",
                        " workers, for a priest each"));
  }
  int usual_price = 0;
  for (int conversion = 0; conversion < kConversions; ++conversion) {
    const Rate rate = rate_of(kConversionTable[conversion]);
    if (rate.source != source || rate.target != target) continue;
    if (usual_price == 0) usual_price = rate.price;
    const int times = paid / rate.price;
    if (paid == times * rate.price && gained == times * rate.gain &&
        coins.value_or(0) == times * rate.coins) {
      return only(conversion_action(conversion), times);
    }
  }
  if (usual_price == 0 || coins) {
    throw Senseless(
        say({source, " cannot be converted to ", target, usual_price != 0 ? " at that rate" : ""}));
  }
  if (said.player().faction != kNoFaction) {
    for (const int own : own_rates(said.player().faction, false)) {
      const Rate rate = rate_of(kConversionTable[own]);
      if (rate.source == source && rate.coins != 0) {
        throw Senseless(say({"their conversion is ", text_of(rate)}));
      }
    }
  }
  throw Senseless(say({gained, " ", target, " costs ", usual_price * gained, " ", source}));
}

Readings read_convert(const Said& said) {
  return convert(said, said.number(0), good_named(said.words[1]), said.number(2),
                 good_named(said.words[3]),
                 said.has(4) ? std::optional(said.number(4)) : std::nullopt);
}

Readings read_convert_coins_first(const Said& said) {
  return convert(said, said.number(0), good_named(said.words[1]), said.number(3), "W",
                 said.number(2));
}

Readings read_adjust(const Said& said) {
  if (said.number(1) > kMostArgument) {
    throw Senseless(say({"no more than ", kMostArgument, " can be adjusted by hand"}));
  }
  return only(id::kAdjust + place_in(kGoodNames, good_named(said.words[2])), 1,
              said.words[0] == "-" ? -said.number(1) : said.number(1));
}

Readings read_deposit(const Said& said) {
  const int good = place_in(kGoodNames, good_named(said.words[1]));
  return only(id_of({Kind::kDeposit, good}, "the safe holds C, W and P"), said.number(0));
}

Readings read_give_up(const Said& said) {
  const int times = said.number(0);
  if (said.words[1] == "CONVERT_W_TO_P") return only(id::kGiveUp + kOrdination);
  const int benefit = place_in(kBenefitNames, said.words[1]);
  if (benefit != kSpades) return only(id_of({Kind::kGiveUp, benefit}), times);
  const bool is_all = times == std::max<int>(said.player().owed.spades, 1);
  return is_all ? only(id::kGiveUp + kSpades) : only(id::kDropSpade, times);
}

// Offers

Readings read_answer(const Said& said) {
  const State& state = said.state;
  const bool takes = said.words[0] == "LEECH";
  const Action action =
      takes ? id::kLeech : (said.words[0] == "COIN" ? id::kCampCoin : id::kDecline);
  const int builder = said.has(2) ? faction_named(said.words[2]) : int{kNoFaction};
  const int amount = said.number(1);
  std::string made;
  for (int index = 0; index < state.offer_count; ++index) {
    const Offer offer = state.offers[index];
    if (offer.to != said.seat) continue;
    made += say({made.empty() ? ": they are offered " : ", ", offer.power, " from ",
                 speaker(state, offer.from)});
    if (said.has(2) && state.players[offer.from].faction != builder) continue;
    // A ledger may also name more than the offer, if that gains the same.
    if (!said.has(1) || offer.power == amount ||
        (takes && offer.power == leech_gain(state, said.seat, amount))) {
      return only(action, 1, index);
    }
  }
  if (takes && said.has(1) && !said.has(2) && !state.rules.has(kStrictLeech)) {
    return only(id::kLooseLeech, 1, std::min(amount, kMostArgument));
  }
  throw Refused(
      say({speaker(state, said.seat), " have no offer",
           said.has(1) ? say({" of ", amount, " power"}) : "",
           said.has(2) ? say({" from ", kFactionTable[builder].name}) : "", " to answer", made}));
}

// Cults

Readings read_send(const Said& said) {
  const int cult = cult_named(said.words[1]);
  const auto [least, most] =
      said.has(2) ? std::pair(said.number(2), said.number(2)) : amounts_of(Kind::kSend);
  Readings all;
  for (int steps = most; steps >= least; --steps) {
    all.push_back({counted({Kind::kSend, cult, steps}, "a priest is sent for ", " steps")});
  }
  return all;
}

Readings read_climb(const Said& said) {
  const int steps = said.number(0);
  const int cult = cult_named(said.words[1]);
  const Reading singly{id_of({Kind::kCultSteps, cult, 1}), steps};
  if (steps == 1 && ((said.state.turn.held_back >> cult) & 1U) != 0) {
    return {singly, {id_of({Kind::kUseKey, cult})}};
  }
  const std::optional<Action> at_once = action_of({Kind::kCultSteps, cult, steps});
  return steps > 1 && at_once ? Readings{{*at_once}, singly} : Readings{singly};
}

Readings read_descend(const Said& said) {
  const int cult = cult_named(said.words[1]);
  const int due = said.state.turn.choices.cult_due;
  if (due == 0) return only(id::kStepDown + cult, said.number(0));
  if (said.number(0, due) != due) {
    throw Refused(say({speaker(said.state, said.seat), " cannot pay ", said.words[0], " steps on ",
                       said.words[1], ": the volcano costs ", due}));
  }
  return only(id::kPayCult + cult);
}

Readings read_swap(const Said& said) {
  const auto [first, second] = std::minmax({cult_named(said.words[0]), cult_named(said.words[2])});
  return only(id_of({Kind::kSwap, first, second}, "a swap takes two different cults"));
}

// The rest

Readings read_treasure(const Said& said) {
  const int building = building_named(said.words[0]);
  return only(id_of({Kind::kTreasure, building == kSanctuary ? int{kStronghold} : building},
                    "a treasure counts D, TP, TE or SH"));
}

Readings read_bid(const Said& said) {
  return only(counted({Kind::kBid, said.number(1) - 1, said.number(0)}, "a bid runs from ",
                      say({", on a position from 1 to ", kMaxPlayers})));
}

template <Kind kKind, int (*kNamed)(std::string_view)>
Readings read_named(const Said& said) {
  return only(id_of({kKind, kNamed(said.words[0])}));
}

template <Action kAction, int kTimes = 1, int kArgument = 0>
Readings read_plain(const Said& /*said*/) {
  return only(kAction, kTimes, kArgument);
}

struct Rule {
  std::string_view form;
  Readings (*read)(const Said&);
};

// NOLINTNEXTLINE(*-avoid-c-arrays): its length is not worth stating
constexpr Rule kGrammar[]{
    {"BUILD $", read_build},
    {"UPGRADE $ TO &", read_upgrade},
    {"TRANSFORM $[ TO $]", read_transform},
    {"LANDSCAPE $", [](const Said& it) { return on_hex(it, Kind::kLandscape, kLandscape); }},
    {"CHOOSE $", [](const Said& it) { return on_hex(it, Kind::kChoose); }},
    {"BRIDGE $:$[ ALLOW_ILLEGAL]", read_bridge},
    {"CONNECT $[:$][:$]", read_connect},
    {"DIG #*", [](const Said& it) { return only(id::kDig, it.number(0)); }},

    {"{LEECH|DECLINE|COIN}[ #][ FROM $]", read_answer},
    {"BURN[ #]", [](const Said& it) { return only(id::kBurn, it.number(0)); }},
    {"CONVERT [#][ ]@ TO [#][ ]@[+#C]", read_convert},
    {"CONVERT [#][ ]@ TO #C+#W", read_convert_coins_first},
    {"DEPOSIT [#][ ]@", read_deposit},
    {"{+|-}[#][ ]{C|W|P|PW|VP|POWER|PRIEST|PRIESTS|WORKER|WORKERS|COIN|COINS}[ FOR &]",
     read_adjust},
    {"-[#][ ]{SPADE|BRIDGE|FREE_D|FREE_TP|FREE_TF|CONVERT_W_TO_P|GAIN_P3_FOR_VP|CULT}",
     read_give_up},

    {"SEND {P|PRIEST} TO $[ FOR #]", read_send},
    {"+[#][ ]{FIRE|WATER|EARTH|AIR}", read_climb},
    {"-[#][ ]{FIRE|WATER|EARTH|AIR}", read_descend},
    {"USE-KEY $", read_named<Kind::kUseKey, cult_named>},
    {"SWAP ${:| AND | }$", read_swap},

    {"PASS", read_plain<id::kPass + kNoBonus>},
    {"PASS $", read_named<Kind::kPass, bonus_named>},
    {"+BON#",
     [](const Said& it) { return only(id::kPass + bonus_named(say({"BON", it.words[0]}))); }},
    {"+[#]FAV#",
     [](const Said& it) {
       return only(id::kFavor + favor_named(say({"FAV", it.words[1]})), it.number(0));
     }},
    {"-FAV#",
     [](const Said& it) {
       return only(id::kReturnFavor + favor_named(say({"FAV", it.words[0]})));
     }},
    {"+[#]TW#",
     [](const Said& it) {
       return only(id::kTown + town_named(say({"TW", it.words[1]})), it.number(0));
     }},
    {"ACTION $", read_named<Kind::kSpace, space_named>},
    {"ACTION $ FOR COINS",
     [](const Said& it) {
       return only(
           id_of({Kind::kBuySpace, space_named(it.words[0])}, "only ACT1 to ACT6 go for coins"));
     }},
    {"ADVANCE SHIP*", read_plain<id::kAdvance>},
    {"ADVANCE DIG*", read_plain<id::kAdvance + 1>},

    {"SETUP &", read_named<Kind::kFaction, faction_named>},
    {"BID # ON #", read_bid},
    {"PICK-COLO[U]R $", read_named<Kind::kPickColor, color_named>},
    {"UNLOCK-TERRAIN GAIN-PRIEST", read_plain<id::kUnlock + kTakePriest>},
    {"UNLOCK-TERRAIN $", read_named<Kind::kUnlock, color_named>},
    {"MARK $", read_named<Kind::kMark, color_named>},
    {"UNMARK $", read_named<Kind::kUnmark, color_named>},
    {"REMOVE-TOKEN #",
     [](const Said& it) {
       return only(id_of({Kind::kRemoveToken, it.number(0) - 1}, "there is no such bowl"));
     }},
    {"MOVE-TOKENS #",
     [](const Said& it) {
       return only(counted({Kind::kMoveTokens, 0, it.number(0)}, "", " tokens move"));
     }},
    {"TREASURE &", read_treasure},
    {"PIECE ROW", read_plain<id::kPiece>},
    {"PIECE NINTH", read_plain<id::kPiece + 1>},
    {"RAVEN VP", read_plain<id::kRavenVp>},
    {"GAIN P3 FOR VP", read_plain<id::kGainToken>},
    {"STOP", read_plain<id::kStop>},
    {"DONE", read_plain<id::kDone>},
    {"WAIT", read_plain<id::kDone, 0>},
    {"RESIGN", read_plain<id::kResign>},
    {"FORFEIT", read_plain<id::kResign, 1, 1>},
};

// In capitals, and with no space beside a sign.
std::string tightened(std::string_view command) {
  const auto is_sign = [&](std::size_t at) {
    return at < command.size() && (command[at] == '+' || command[at] == '-' || command[at] == ':');
  };
  std::string tight;
  for (std::size_t at = 0; at < command.size(); ++at) {
    if (command[at] != ' ' || !(is_sign(at - 1) || is_sign(at + 1))) tight += command[at];
  }
  return upper(tight);
}

const Rule* rule_for(std::string_view tight, Words& words) noexcept {
  if (tight.size() > kLongestCommand) return nullptr;
  for (const Rule& rule : kGrammar) {
    words = {};
    if (fits(rule.form, tight, words)) return &rule;
  }
  return nullptr;
}

}  // namespace

std::vector<Reading> readings(const Game& game, Seat seat, std::string_view command) {
  const std::string tight = tightened(command);
  Said said{*game.board, game.state, seat, {}};
  const Rule* rule = rule_for(tight, said.words);
  if (rule == nullptr) throw Refused(say({quoted(command), " is not a command"}), "unreadable");
  try {
    return rule->read(said);
  } catch (const Senseless& cause) {
    throw Refused(say({"cannot read ", quoted(command), ": ", cause.what()}), "unreadable");
  }
}

bool is_command(std::string_view text) {
  Words words;
  return rule_for(tightened(text), words) != nullptr;
}

bool has_form(std::string_view command, std::string_view form) {
  Words words;
  return command.size() <= kLongestCommand && fits(form, tightened(command), words);
}

bool is_no_move(std::string_view command) {
  const std::string tight = tightened(command);
  Words words;
  const Rule* rule = rule_for(tight, words);
  if (rule == nullptr) return false;
  if (rule->read == read_adjust) return words[0] == "-";
  return rule->form.starts_with("DIG") && words[0].find_first_not_of('0') == std::string::npos;
}

bool is_legal(const Game& game, int action) noexcept {
  Moves moves;
  legal_moves(*game.board, game.state, game.payment, moves);
  return moves.contains(*game.board, action);
}

Price price_for(const Board& board, const State& state, Seat seat, Action action) {
  check_has_faction(state, seat);
  return price(board, state, seat, action);
}

}  // namespace terra::notation
