// Reasons for actions on a hex.
#include "rules/engine.hpp"
#include "rules/explain/refusal.hpp"
#include "rules/printed.hpp"

namespace terra::refusal {
namespace {

using namespace portable;
using std::to_string;

std::string occupant(const Refusal& r) {
  const Seat owner = owner_at(r.state, r.hex);
  return (owner == r.seat ? "they" : name_of(r.state, owner)) + " have a " +
         building_name(building_at(r.state, r.hex)) + " there";
}

std::string why_no_piece(const Refusal& r, int building) {
  const int pieces = kPieces[building];
  if (building == kDwelling ? has_dwelling_piece(r.player) : r.player.built[building] < pieces)
    return {};
  if (pieces == 1) return "their " + building_name(building) + " is built already";
  return "all " + count_of(pieces, building_name(building)) + " are on the map";
}

std::string why_not_upgrade(const Refusal& r) {
  const bool free = r.state.turn.choices.grant == Grant::kTradingPost && r.index == kTradingPost;
  if (std::string busy = why_no_action(r); !free && !busy.empty()) return busy;
  if (!r.state.occupied.has(r.hex)) return "they have no building there";
  if (!r.player.buildings.has(r.hex)) return occupant(r);
  const Building from = kUpgradedFrom[r.index];
  if (!r.state.buildings[from].has(r.hex)) {
    return "a " + building_name(r.index) + " replaces a " + building_name(from) + ", and " +
           occupant(r);
  }
  if (std::string why = why_no_piece(r, r.index); !why.empty()) return why;
  const std::string why = why_too_dear(r);
  const Goods due =
      upgrade_price(r.board, r.state, r.player, r.hex, static_cast<Building>(r.index));
  const bool alone = due.coins > r.player.board().cost(static_cast<Building>(r.index)).coins;
  return alone && !why.empty() ? "as it has no opponent for a neighbour, " + why : why;
}

std::string why_not_bridge(const Refusal& r) {
  if (r.state.turn.choices.bridges == 0)
    return "they have no bridge to place: it comes with an action";
  if (r.player.bridges.back().upper != kNoHex) return "all 3 of their bridges are on the map";
  if (!tower_sites(r.board, r.state, r.index).has(r.hex)) {
    if (r.board.rim_sites[r.index].has(r.hex))
      return "a bridge over land needs a hex on both sides";
    return "a bridge joins two land hexes across one edge";
  }
  const auto far = static_cast<Hex>(r.hex + kBridgeSpans[r.index]);
  const Bitboard tower = ask<&Abilities::land_bridge_ends>(r.player.faction, Bitboard{}, r.player);
  const bool by_tower = tower.has(r.hex) || tower.has(far);
  if (!by_tower && !r.board.bridge_sites[r.index].has(r.hex)) return "it needs river on both sides";
  if (across_bridges(r.state, Bitboard::of(r.hex)).has(far)) return "there is a bridge already";
  const bool own_end = r.player.buildings.has(r.hex) || r.player.buildings.has(far);
  return own_end ? "" : "they have no building on either end";
}

std::string why_not_connect(const Refusal& r) {
  const Player& player = r.player;
  if (!bends<&Abilities::river_links>(player.faction))
    return "only the mermaids' towns span a river";
  if (!r.board.river.has(r.hex)) return "it is not a river hex";
  if ((r.state.occupied - player.buildings).has(r.hex)) return occupant(r);
  if (r.state.has_passed(r.seat)) return "they have passed";
  if (!town_tile_is_free(r.state)) return "no town tile is left";
  const Bitboard beside = r.board.neighbors[r.hex] & player.buildings & r.board.land;
  Bitboard group = town_group(r.board, r.state, player, beside);
  if (is_town(r.board, r.state, player, group)) return "a building beside it is in a town already";
  group |= Bitboard::of(r.hex) & player.buildings;
  if (makes_town(r.state, player, group)) {
    const bool is_one = town_group(r.board, r.state, player, Bitboard::of(beside.first())) == group;
    return is_one ? "it joins no separate groups of their buildings"
                  : "the Coral Reef joins those groups, so their town must span " +
                        r.board.name(player.landscape);
  }
  return "a town needs " + to_string(kTownSize) + " buildings of strength " +
         to_string(town_strength(player)) + ", and it would have " + to_string(group.count()) +
         " of strength " + to_string(strength_of(r.state, player, group));
}

std::string why_no_landscape(const Refusal& r) {
  const FactionBoard& faction = r.player.board();
  if (!r.state.rules.has(kLandscapes)) return "these rules have no landscapes";
  if (!has_landscape_piece(r.state, r.player)) return "they have none under this game's rules";
  if (r.player.landscape != kNoHex)
    return "it lies on " + r.board.name(r.player.landscape) + " already";
  if (landscape_site(r.player) == LandscapeSite::kAnyHome) {
    const bool open = (r.state.turn.digging.extras & kExtraPortal) != 0;
    return open ? "" : "the Chaos Portal is placed only as the stronghold is built";
  }
  if (may_place_landscape(r.state, r.player)) return {};
  const auto [building, count] = faction.prerequisite;
  return "it needs " + count_of(count, building_name(building)) + " and they have " +
         to_string(r.player.built[building]);
}

bool lies_on_river(const Refusal& r) {
  return r.kind == Kind::kLandscape && landscape_site(r.player) == LandscapeSite::kRiver;
}

std::string why_not_on_river(const Refusal& r) {
  if (!r.board.river.has(r.hex))
    return std::string("the ") + kLandscapeNames[static_cast<int>(r.player.board().landscape)] +
           " lies on a river";
  if (r.state.town_marks.has(r.hex)) return "a town spans that river hex";
  return (r.board.neighbors[r.hex] & r.player.buildings).none() ? "no building of theirs touches it"
                                                                : "";
}

std::string why_not_target(const Refusal& r, Terrain from, Terrain to) {
  const Player& player = r.player;
  if (r.kind == Kind::kBuild && builds_on(player, from)) return {};
  if (never_transforms(player)) {
    if (r.kind != Kind::kBuild) return "they never transform";
    return from < kColors ? "they have not unlocked " + terrain_name(from)
                          : "it is " + terrain_name(from) + ", which cannot be unlocked";
  }
  if (from == to) {
    return r.kind == Kind::kTransform
               ? "it is " + terrain_name(to) + " already"
               : "it goes on a hex that the same action turns " + terrain_name(to);
  }
  if (from >= kColors) return "it is " + terrain_name(from) + ", which never changes";
  if (to == player.home) return {};
  if (r.state.turn.choices.grant == Grant::kSandstorm)
    return "a sandstorm makes " + terrain_name(player.home);
  if (player.home == kVolcano || (!uses_wheel(player) && player.board().colors == 1)) {
    return "they transform only to " + terrain_name(player.home);
  }
  return to >= kColors ? "only its own factions make " + terrain_name(to) : "";
}

std::string why_out_of_reach(const Refusal& r) {
  const Player& player = r.player;
  const State& state = r.state;
  if (state.turn.choices.grant == Grant::kSandstorm) {
    if (around(player.buildings).has(r.hex)) return {};
    return "a sandstorm needs a hex that shares an edge with one of their buildings";
  }
  if ((state.turn.digging.extras & kNewLandscape) != 0 && player.reach.has(r.hex) &&
      !spade_targets(r.board, state, player).has(r.hex)) {
    return "it is in reach only through the landscape, which serves from the next action on";
  }
  const Bitboard further =
      ask<&Abilities::further_reach>(player.faction, Bitboard{}, r.board, state, player);
  const bool reached = (reachable(r.board, state, r.seat) | further).has(r.hex);
  if (!bends<&Abilities::price_jump>(player.faction)) {
    if (reached) return {};
    return std::string("it is out of reach: no building of theirs is ") +
           (bends<&Abilities::start_ground>(player.faction) ? "" : "next to it or ") +
           "within shipping " + to_string(shipping_range(state, r.seat) + (further.any() ? 1 : 0));
  }
  if (!player.reach.has(r.hex)) {
    return "it is out of reach: a tunnel or flight skips at most " + to_string(player.range) +
           (player.range == 1 ? " hex" : " hexes");
  }
  if (!reached) return "the spades of a cult bonus allow no tunnel or flight";
  const Hex jump = state.turn.digging.jump;
  const bool continues = player.owed.spades != 0 && jump != kNoHex && jump != r.hex;
  if (!continues || adjacent(state, footholds(state, player)).has(r.hex)) return {};
  return "an action has one tunnel or flight, and this one's went to " + r.board.name(jump);
}

// The limits of an action that has spades in hand.
std::string why_not_with_spades(const Refusal& r, const Price& due, Terrain to) {
  const Digging& digging = r.state.turn.digging;
  const int held = r.player.owed.spades;
  if (held == 0) return {};
  if (!due.transforms) return "the dwelling must go on a hex that this action transforms";
  const std::string needs = "it needs " + count_of(due.spades, "spade");
  if (digging.bought != 0 && due.spades < held) {
    return needs + ", and all " + to_string(held) + " must be used since some were bought";
  }
  if (due.spades > held && digging.may_buy == 0) {
    return needs + " and they have " + to_string(held) + ", to which none can be added";
  }
  if (r.state.phase != Phase::kActions) return {};
  if (digging.hexes_left == 0) return "this action transforms no more hexes";
  if (digging.off_home == kNoHex || is_home(r.player, to)) return {};
  return "only one hex of an action may end as other than home terrain, and " +
         r.board.name(digging.off_home) + " has";
}

std::string why_not_volcano(const Refusal& r, const Price& due) {
  const int highest = std::ranges::max(r.player.cults);
  if (due.cult_steps > highest) {
    return "the volcano costs " + count_of(due.cult_steps, "step") +
           " on one cult track and their highest marker is on " + to_string(highest);
  }
  if (due.vp > spare_vp(r.player)) {
    return "the volcano costs " + to_string(due.vp) + " VP and they stand " +
           to_string(spare_vp(r.player)) + " above their floor";
  }
  if (due.tokens <= r.player.tokens()) return {};
  return "the volcano costs " + count_of(due.tokens, "power token") + " and they have " +
         to_string(r.player.tokens());
}

// Names the first part of the price that is beyond them: the spades, then the whole.
std::string why_not_payable(const Refusal& r, const Price& due) {
  const Goods dwelling =
      r.kind == Kind::kBuild ? dwelling_price(r.board, r.state, r.player, r.hex) : Goods{};
  const Goods groundwork = due.goods + dwelling * -1;
  std::vector<std::string> parts;
  if (due.spades_bought != 0 && due.spades != 0) {
    const bool tops_up = due.spades_bought < due.spades;
    parts.push_back(count_of(due.spades_bought, tops_up ? "more spade" : "spade"));
  }
  if (due.jumps) parts.emplace_back(r.player.faction == kFakirs ? "a flight" : "a tunnel");
  if (parts.empty() && r.kind == Kind::kLandscape) return why_too_dear(r);
  const auto needs = [&](Goods goods) {
    return "it needs " + listed(parts) + " (" + goods_text(goods) + ")";
  };
  if (std::string why = shortage(r, needs(groundwork), groundwork); !why.empty()) return why;
  if (parts.empty())
    return shortage(r, "a dwelling costs " + goods_text(dwelling), dwelling, due.tokens);
  parts.emplace_back("a dwelling");
  return shortage(r, needs(due.goods), due.goods);
}

// The Witches' Ride and the Chaos Portal: any empty hex of home terrain, wherever it lies.
bool ignores_reach(const Refusal& r) {
  if (r.kind == Kind::kBuild) return r.state.turn.choices.grant == Grant::kDwelling;
  return r.kind == Kind::kLandscape && landscape_site(r.player) == LandscapeSite::kAnyHome;
}

std::string why_not_at_all(const Refusal& r) {
  if (r.kind == Kind::kLandscape) {
    if (std::string why = why_no_landscape(r); !why.empty()) return why;
  }
  if (r.state.occupied.has(r.hex)) return occupant(r);
  if (lies_on_river(r)) return why_not_on_river(r);
  if (r.board.river.has(r.hex)) return "it is a river";
  return r.kind == Kind::kBuild ? why_no_piece(r, kDwelling) : "";
}

std::string why_not_terraform(const Refusal& r) {
  const Player& player = r.player;
  std::string why = why_not_at_all(r);
  if (!why.empty()) return why;
  const Terrain from = terrain_at(r.board, r.state, r.hex);
  const Terrain to =
      r.kind == Kind::kTransform ? static_cast<Terrain>(r.index) : next_color(player);
  if (ignores_reach(r)) {
    return from == to ? "" : "it is " + terrain_name(from) + ", and this needs " + terrain_name(to);
  }
  if (r.state.phase != Phase::kActions) {
    if (player.owed.spades == 0) return "they have no spades";
  } else if (begins_action(r.state, player, {r.kind}, r.hex)) {
    why = why_no_action(r);
  }
  const bool follows_up = r.kind != Kind::kTransform && made_home(r.state.turn.digging, r.hex);
  if (why.empty() && !follows_up && !lies_on_river(r)) {
    why = why_not_target(r, from, to);
    if (why.empty()) why = why_out_of_reach(r);
  }
  if (!why.empty()) return why;

  const Price due = price(r.board, r.state, r.seat, r.action);
  if (!follows_up) why = why_not_with_spades(r, due, to);
  if (why.empty()) why = why_not_volcano(r, due);
  if (why.empty()) why = why_not_payable(r, due);
  return why.empty() ? why_no_action(r) : why;
}

}  // namespace

std::string why_not_on_hex(const Refusal& r) {
  switch (r.kind) {
    case Kind::kUpgrade: return why_not_upgrade(r);
    case Kind::kBridge: return why_not_bridge(r);
    case Kind::kConnect: return why_not_connect(r);
    case Kind::kChoose: return {};
    default: return why_not_terraform(r);
  }
}

}  // namespace terra::refusal
