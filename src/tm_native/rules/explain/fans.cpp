// Reasons that concern a fan faction's own actions and choices.
#include "rules/engine.hpp"
#include "rules/explain/refusal.hpp"

namespace terra::refusal {
namespace {

using namespace portable;
using std::to_string;

std::string only(Faction faction) {
  return "only the " + std::string(kFactionTable[faction].name) + " do that";
}

std::string colors_text(unsigned colors) {
  std::vector<std::string> names;
  for (; colors != 0; colors &= colors - 1) names.push_back(terrain_name(std::countr_zero(colors)));
  return names.empty() ? "none" : listed(names);
}

std::string after(const Refusal& r, Space space, Grant grant) {
  if (r.player.faction != kSpaceTable[space].owner) return only(kSpaceTable[space].owner);
  return fans::open_grant(r.state, r.player) == grant
             ? ""
             : "that comes with action " + std::string(kSpaceNames[space]);
}

std::string why_not_swap(const Refusal& r) {
  if (std::string why = after(r, kActD, Grant::kSwap); !why.empty()) return why;
  const auto [a, b] = kCultPairs[r.index];
  return r.player.cults[a] == r.player.cults[b]
             ? "they stand equally high on both"
             : "a marker on 10 moves only to a track whose 10 is free";
}

std::string why_not_deposit(const Refusal& r) {
  if (r.player.faction != kTreasurers) return only(kTreasurers);
  if (r.state.round == kRounds) return "the safe does not open again after round 6";
  if ((treasurers::depositable(r.player) & bit(r.index)) != 0) return {};
  return r.player.built[kStronghold] == 0
             ? "only what their income has just brought may go into the safe"
             : "only what they have just gained may go into the safe";
}

std::string why_not_buy_space(const Refusal& r) {
  if (r.player.faction != kChashDallah) return only(kChashDallah);
  if (std::string busy = why_no_action(r); !busy.empty()) return busy;
  if (r.player.built[kStronghold] == 0) return "it needs their stronghold";
  return (r.state.power_used & bit(r.index)) != 0 ? "it has been taken this round"
                                                  : why_too_dear(r);
}

std::string why_not_mark(const Refusal& r) {
  if (r.player.faction != kGeologists) return only(kGeologists);
  if (r.player.owed.unlocks == 0) return "a mark changes with a free spade or with action ACTJ";
  return r.kind == Kind::kMark
             ? "the open colours are " + colors_text(geologists::dwelling_colors(r.player))
             : "only an end of the arc comes off: " + colors_text(geologists::arc_ends(r.player));
}

std::string why_not_flow(const Refusal& r) {
  using namespace kingdom_of_ember;
  const State& state = r.state;
  if (state.turn.choices.grant == Grant::kFlowStart) {
    if (!r.player.buildings.has(r.hex)) return "they have no building there";
    if (state.town_marks.has(r.hex)) return "a building with a town tile cannot move";
    return with_lava(r.player).has(r.hex) ? "its lava takes it nowhere" : "it has no lava";
  }
  const Flow flow = flow_of(r.board, state.errand);
  if (!r.board.neighbors[flow.head].has(r.hex))
    return "it shares no edge with " + r.board.name(flow.head) + ", where the flow is";
  if (flow.hexes.has(r.hex)) return "a flow visits no hex twice";
  if (((state.occupied | state.town_marks) | (r.board.land - fans::wheel_land(state))).has(r.hex)) {
    return "a flow enters no building, volcano or ice, and no river hex of a town";
  }
  if (flow.steps == kLongestFlow)
    return "a flow is at most " + to_string(kLongestFlow) + " hexes long";
  const std::string left = to_string(lava_of(r.player)[flow.building]) + " lava is left";
  if (r.board.river.has(r.hex)) return "a flow must end on land, and " + left;
  return std::string("it takes ") + (rivals_land(state).has(r.hex) ? "2" : "1") + " lava, and " +
         left;
}

std::string why_not_choose(const Refusal& r) {
  if (r.seat != r.state.current_player) return "they have no hex to choose";
  switch (decision(r.state)) {
    case Decision::kTownSite:
      return r.player.faction == kKingdomOfEmber
                 ? "the tile goes under one of the strongest buildings of the new town"
                 : "the tile goes under a building of the new town";
    case Decision::kRiverToken:
      if (r.player.tokens() == 0) return "they have no token left";
      return "a token goes on a river hex that has none, beside a building or token of theirs";
    case Decision::kFlow: return why_not_flow(r);
    default:
      if (r.player.faction != kKingdomOfEmber || !r.player.owed.any())
        return "they have no hex to choose";
      return r.player.buildings.has(r.hex) ? "this lava goes under a dwelling"
                                           : "they have no building there";
  }
}

std::string why_not_own_space(const Refusal& r) {
  const Player& player = r.player;
  const SpecialAction& action = kSpaceTable[r.index];
  if (action.owner != player.faction || !why_no_action(r).empty()) return {};
  if (action.once && (player.built[kStronghold] == 0 || (player.used & used_bit(r.index)) != 0))
    return {};
  switch (r.index) {
    case kActD:
      return player.counter == 0 ? "they have no lamp left"
                                 : "no two of their cults can be swapped";
    case kActF:
      return player.favors == 0 ? "they have no favor tile to return"
                                : "the supply has no other tile for them";
    case kActI:
      return chash_dallah::level_of(player) == chash_dallah::kTopLevel
                 ? "they are at the top of the income track"
                 : "";
    case kActM:
      return player.bridges[0].upper == kNoHex
                 ? "they have no bridge on the map"
                 : "no bridge has another site that leaves their town tiles supported";
    case kActO: return player.counter == 0 ? "they have no treasure" : "they have no building";
    case kActT: return "bowl I is empty";
    case kActV: return "no building without a town tile has lava enough to move";
    default: return {};
  }
}

std::string why_not_own_conversion(const Refusal& r) {
  const Player& player = r.player;
  const Exchange& rate = kConversionTable[r.index];
  if (r.index <= kPriestToCoin) {
    if ((at_own_rates(player, bit(r.index)) & bit(r.index)) != 0) return {};
    const int usual = r.index == kPriestToCoin ? kPriestToWorker : r.index;
    const Exchange& own = kConversionTable[std::countr_zero(at_own_rates(player, bit(usual)))];
    return "they have a better conversion in its place, of " + goods_text(own.price) + " to " +
           goods_text(own.gain);
  }
  if (r.index < kFirstFanConversion) return {};
  const Faction owner =
      r.index == kPriestToGoods ? kDynionGeifr : (rate.floor != 0 ? kFirewalkers : kEnlightened);
  if (player.faction != owner) return only(owner);
  if (rate.price.power != 0 && player.built[kStronghold] == 0) return "it needs their stronghold";
  if (r.index == kFloorToCoin && !r.state.rules.has(kLooseFloorCoin))
    return "only a game from BGA's logs has that conversion";
  if (rate.floor > spare_vp(player)) return "the floor cannot rise above their VP";
  if (rate.floor + rate.tokens == 0 || r.payment == Payment::kExact) return {};
  if (r.state.turn.actions_left == 0) return "with auto payment it comes before their action";
  return rate.floor != 0 ? "their bowls are full" : "they have no coin";
}

std::string why_not_own_bridge(const Refusal& r) {
  const Bridge named = bridge_at(r.hex, r.index);
  switch (fans::open_grant(r.state, r.player)) {
    case Grant::kLiftBridge:
      return std::ranges::count(r.player.bridges, ends_of(named), ends_of) == 0
                 ? "they must first name a bridge of theirs to move"
                 : "it has no other site that leaves their town tiles supported";
    case Grant::kMoveBridge:
      if (!free_bridge_sites(r.state, r.board.bridge_sites[r.index], r.index).has(r.hex))
        return "it is no free bridge site";
      return (ends_of(named) & r.player.buildings).none()
                 ? "they have no building on either end"
                 : "a group could not then support its town tiles";
    case Grant::kFlowBridge: return "it must be a free site over a river hex of the flow";
    default: return {};
  }
}

std::string why_not_own_upgrade(const Refusal& r) {
  const Player& player = r.player;
  const auto to = static_cast<Building>(r.index);
  if (!(player.buildings & r.state.buildings[kUpgradedFrom[to]]).has(r.hex) ||
      player.built[to] == kPieces[to] ||
      ask<&Abilities::upgradable>(player.faction, player.buildings, r.board, r.state, player, to)
          .has(r.hex)) {
    return {};
  }
  if (player.faction == kSelkies) return "a dwelling on a river is never upgraded";
  if (player.faction == kKingdomOfEmber) return "a dwelling with lava cannot be upgraded";
  return "it is " + terrain_name(terrain_of(r.state, r.hex)) + ", and their next " +
         building_name(to) + " is " +
         terrain_name(changelings::color_of(player, changelings::next_piece(player, to)));
}

std::string why_not_own_dwelling(const Refusal& r) {
  const Player& player = r.player;
  const State& state = r.state;
  const Terrain terrain = terrain_of(state, r.hex);
  if (state.occupied.has(r.hex) || state.phase != Phase::kActions || !has_dwelling_piece(player))
    return {};
  if (player.faction == kSelkies && terrain == kRiver) {
    if (std::string busy = why_no_action(r); !busy.empty()) return busy;
    if (state.town_marks.has(r.hex)) return "a town spans that river hex";
    return selkies::river_sites(r.board, state, player).has(r.hex)
               ? why_too_dear(r)
               : "two of their buildings on land must touch it, and not touch each other";
  }
  if (player.faction == kSnowShamans && state.turn.choices.grant == Grant::kDwelling &&
      terrain == kIce) {
    return "that ice field has had its dwelling";
  }
  if (terrain == kRiver || builds_on(player, terrain)) return {};
  const std::string it_is = "it is " + terrain_name(terrain);
  if (player.faction == kKingdomOfEmber)
    return it_is + ", and they never transform: only a flow makes volcanoes";
  if (player.faction == kGeologists)
    return it_is + ", and the open colours are " + colors_text(geologists::dwelling_colors(player));
  const bool follows_up = player.faction == kChangelings && made_home(state.turn.digging, r.hex) &&
                          player.owed.spades == 0;
  return follows_up ? it_is + ", and their next dwelling is " + terrain_name(next_color(player))
                    : "";
}

std::string why_not_own_transform(const Refusal& r) {
  if (fans::open_grant(r.state, r.player) != Grant::kSpade) return {};
  if (!wisps::spade_sites(r.board, r.state, r.state.errand.hex).has(r.hex)) {
    return "the spade is for an empty hex of the wheel's colours beside " +
           r.board.name(r.state.errand.hex);
  }
  return "one spade moves it one place round the wheel";
}

}  // namespace

std::string why_not_for_fans(const Refusal& r) {
  const Grant open = fans::open_grant(r.state, r.player);
  const auto unless = [&](Space space, Grant grant, const std::string& otherwise) {
    const std::string why = after(r, space, grant);
    return why.empty() ? otherwise : why;
  };
  switch (r.kind) {
    case Kind::kSwap: return why_not_swap(r);
    case Kind::kTreasure: return unless(kActO, Grant::kTreasure, "they have no such building");
    case Kind::kMoveTokens:
      return unless(kActT, Grant::kMoveTokens, "bowl I holds " + to_string(r.player.bowls[0]));
    case Kind::kReturnFavor: return unless(kActF, Grant::kReturnFavor, "they do not hold it");
    case Kind::kDeposit: return why_not_deposit(r);
    case Kind::kBuySpace: return why_not_buy_space(r);
    case Kind::kStop:
      return open == Grant::kFlow ? "a flow must move, and end on land"
                                  : "no open choice of theirs ends so";
    case Kind::kPiece:
      return r.player.faction == kChangelings ? "their ninth space leaves nothing to choose"
                                              : only(kChangelings);
    case Kind::kMark:
    case Kind::kUnmark: return why_not_mark(r);
    case Kind::kChoose: return why_not_choose(r);
    case Kind::kSpace: return r.index >= kFirstFanSpace ? why_not_own_space(r) : "";
    case Kind::kBurn:
      return r.player.faction == kChildrenOfTheWyrm && r.payment == Payment::kExact &&
                     r.player.bowls[1] < 2
                 ? "a burn needs 2 tokens in bowl II, which has " + to_string(r.player.bowls[1]) +
                       " left"
                 : "";
    case Kind::kConvert: return why_not_own_conversion(r);
    case Kind::kBridge: return why_not_own_bridge(r);
    case Kind::kUpgrade: return why_not_own_upgrade(r);
    case Kind::kBuild: return why_not_own_dwelling(r);
    case Kind::kTransform: return why_not_own_transform(r);
    case Kind::kPass:
      if (open != Grant::kSecondBonus) return {};
      return (r.state.errand.memo() & bit(r.index)) != 0 ? "a tile cannot be kept"
                                                         : why_not_bonus_tile(r);
    case Kind::kFavor:
      return (ask<&Abilities::barred_favors>(r.player.faction, 0U, r.state) & bit(r.index)) != 0
                 ? "they have just returned it"
                 : "";
    case Kind::kAdvance:
      if (r.player.faction != kSnowShamans) return {};
      return open == Grant::kLevel ? "they are at the top level"
                                   : "their levels come only with a pass";
    default: return {};
  }
}

std::string fan_task(const State& state, const Player& player) {
  if (fans::is_in_turn(state, player) && state.errand.town_sites != 0)
    return "choose where their town tile lies";
  switch (fans::open_grant(state, player)) {
    case Grant::kSwap: return "name the two cults to swap";
    case Grant::kTreasure: return "choose the treasure's reward";
    case Grant::kMoveTokens: return "say how many tokens move";
    case Grant::kReturnFavor: return "return a favor tile";
    case Grant::kLiftBridge: return "name the bridge to move";
    case Grant::kMoveBridge: return "put the bridge on its new site";
    case Grant::kRiverTokens: return "place a token on the river, or stop";
    case Grant::kSpade: return "use or give up the trading house's spade";
    case Grant::kSecondBonus: return "take their second bonus tile";
    case Grant::kLevel: return "take their free level, or stop";
    case Grant::kTakePiece: return "say whether the dwelling came from the row or the ninth space";
    case Grant::kReturnPiece:
      return "say whether the dwelling returns to the row or the ninth space";
    case Grant::kFlowStart: return "choose the building that flows";
    case Grant::kFlow: return "choose the flow's next hex, or stop";
    case Grant::kFlowBridge: return "place or give up the flow's bridge";
    default: break;
  }
  switch (ask<&Abilities::decision>(player.faction, Decision::kNone, state, player)) {
    case Decision::kDeposit: return "deposit, or stop";
    case Decision::kMark: return "add or remove a mark, or stop";
    case Decision::kLava:
      return "place " + to_string(player.owed.unlocks + player.owed.tokens) + " lava";
    case Decision::kCult: return "choose their starting cult";
    case Decision::kUpgrade: return "place their stronghold on an empty blue hex";
    case Decision::kTown: return "take a town tile that is left";
    default: return {};
  }
}

}  // namespace terra::refusal
