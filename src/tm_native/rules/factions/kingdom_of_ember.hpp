// The Kingdom of Ember never transforms. Each upgrade gives power and lava, each free spade lava,
// and the stronghold two more. Lava lies under a building, and moves it (ACTV): each hex entered
// uses some up, and the land becomes volcano. A flow over a river may leave a bridge.
//
// `owed.unlocks` is lava that must go under a dwelling, and `owed.tokens` lava for any building.
// During a flow the errand holds the hex that it has come to, and the steps that led there.
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace kingdom_of_ember {

inline constexpr int kStrongholdLava = 2;
inline constexpr int kMostLava = 64 - kMostBuildings;  // all that a game can give
inline constexpr int kLongestFlow = 10;
inline constexpr std::array<int, 6> kDirections{-14, -13, -1, 1, 13, 14};
inline constexpr unsigned kStepBits = 3;

// Player::own has, for each building in reading order, a 1 for each lava and then a 0.
using Lava = PerHex<std::uint8_t>;

inline Lava lava_under(const Player& player, Bitboard buildings) noexcept {
  Lava lava{};
  std::uint64_t bits = player.own;
  for (const Hex hex : buildings) {
    lava[hex] = static_cast<std::uint8_t>(std::min(std::countr_one(bits), kMostLava));
    bits >>= lava[hex] + 1U;
  }
  return lava;
}

inline Lava lava_of(const Player& player) noexcept { return lava_under(player, player.buildings); }

// Lava beyond the most is lost.
inline void keep_lava(Player& player, const Lava& lava) noexcept {
  player.own = 0;
  int place = 0;
  for (const Hex hex : player.buildings) {
    const int count = std::min<int>(lava[hex], kMostLava - std::popcount(player.own));
    if (place < 64) player.own |= (bit64(count) - 1) << place;
    place += count + 1;
  }
}

inline Bitboard with_lava(const Player& player) noexcept {
  const Lava lava = lava_of(player);
  Bitboard hexes;
  for (const Hex hex : player.buildings) hexes |= lava[hex] != 0 ? Bitboard::of(hex) : Bitboard{};
  return hexes;
}

inline void gain_spades(Trace trace, Player& player, int spades) {
  if (player.built[kDwelling] != 0)
    open_choice(trace, player, Decision::kLava, player.owed.unlocks, spades);
}

inline void on_building(const Play& play, Player& player, Building building, Hex hex) {
  if (building == kDwelling)
    return keep_lava(player, lava_under(player, player.buildings - Bitboard::of(hex)));
  gain_power(play, player, 1);
  if (player.built[kDwelling] == 0) player.owed.unlocks = 0;
  gain_spades(play, player, 1);
  if (building == kStronghold)
    open_choice(play, player, Decision::kLava, player.owed.tokens, kStrongholdLava);
}

inline Bitboard upgradable(const Board& /*board*/, const State& /*state*/, const Player& player,
                           Building to) noexcept {
  return to == kTradingPost ? player.buildings - with_lava(player) : player.buildings;
}

inline Bitboard town_sites(const State& state, Bitboard group) noexcept {
  const Bitboard great = group & (state.buildings[kStronghold] | state.buildings[kSanctuary]);
  const Bitboard upgraded = group - state.buildings[kDwelling];
  return great.any() ? great : (upgraded.any() ? upgraded : group);
}

inline void list_terraform(const Listing& list, bool converts, bool /*plain*/) noexcept {
  list_fit_hexes(list, converts);
}

// The hexes of a flow so far.
struct Flow {
  Bitboard hexes;
  Hex head = kNoHex;
  Hex building = kNoHex;  // the last land: it waits there while the flow is on the river
  int steps = 0;
};

template <typename Visit>
inline void each_flow_hex(const Errand& errand, Visit visit) {
  int hex = errand.hex;
  visit(static_cast<Hex>(hex));
  for (std::uint32_t steps = errand.memo(); steps != 0; steps >>= kStepBits) {
    hex -= kDirections[(steps % bit(kStepBits) + 5) % 6];
    visit(static_cast<Hex>(hex >= 0 && hex < kHexBits ? hex : kNoHex));
  }
}

inline Flow flow_of(const Board& board, const Errand& errand) noexcept {
  Flow flow{.head = errand.hex, .steps = -1};
  each_flow_hex(errand, [&](Hex hex) {
    flow.hexes |= Bitboard::of(hex);
    ++flow.steps;
    if (flow.building == kNoHex && board.land.has(hex)) flow.building = hex;
  });
  return flow;
}

// The hexes that take twice the lava.
inline Bitboard rivals_land(const State& state) noexcept {
  Bitboard hexes;
  for (unsigned colors = home_colors(state); colors != 0; colors &= colors - 1)
    hexes |= state.terrain[std::countr_zero(colors)];
  return hexes;
}

// The hexes to which a flow may go on with `lava`. From a river it must be able to reach land.
inline Bitboard next_hexes(const Board& board, const State& state, const Flow& flow,
                           int lava) noexcept {
  const Bitboard land = fans::wheel_land(state) - state.occupied;
  const Bitboard cheap = land - rivals_land(state);
  const Bitboard rivers = board.river - state.occupied - state.town_marks - flow.hexes;
  // Those on which a flow can end, or still come to an end, that has this much left on entering.
  Bitboard open;
  const int hexes_left = std::min(lava, kLongestFlow - flow.steps);
  for (int left = lava - hexes_left + 1; left <= lava; ++left)
    open = (left > 1 ? land : cheap) | (around(open) & rivers);
  return open & board.neighbors[flow.head];
}

inline Bitboard movable(const Board& board, const State& state, const Player& player) noexcept {
  if (player.own == 0) return {};
  const Lava lava = lava_of(player);
  Bitboard hexes;
  for (const Hex hex : player.buildings - state.town_marks) {
    if (lava[hex] != 0 && next_hexes(board, state, {.head = hex}, lava[hex]).any())
      hexes |= Bitboard::of(hex);
  }
  return hexes;
}

// The free sites of one span that pass over a river hex of the flow.
inline Bitboard bridge_sites(const Board& board, const State& state, const Player& player,
                             int span) noexcept {
  if (player.bridges.back().upper != kNoHex) return {};
  Bitboard sites;
  for (const Hex river : flow_of(board, state.errand).hexes & board.river) {
    const Bitboard banks = board.neighbors[river];
    sites |= banks & (banks >> kBridgeSpans[span]);
  }
  return free_bridge_sites(state, sites & board.bridge_sites[span], span);
}

inline void list_actions(const Listing& list, bool converts) noexcept {
  if (movable(list.board, list.state, list.player).any()) list_own_space(list, converts, kActV);
}

inline void list_choices(const Listing& list, bool /*converts*/) noexcept {
  const auto& [board, state, player, moves] = list;
  const Grant open = state.turn.choices.grant;
  if (open == Grant::kFlowStart) list_hexes(list, movable(board, state, player), bit(kChoosePlane));
  if (open == Grant::kFlow) {
    const Flow flow = flow_of(board, state.errand);
    list_hexes(list, next_hexes(board, state, flow, lava_of(player)[flow.building]),
               bit(kChoosePlane));
    if (flow.steps != 0 && flow.head == flow.building) fans::list_stop(list);
  }
  if (open != Grant::kFlowBridge) return;
  list.ids(id::kGiveUp, bit(kBridge));
  for (int span = 0; span < 3; ++span)
    list_hexes(list, bridge_sites(board, state, player, span), bit(kBridgePlane + span));
}

inline Decision decision(const State& /*state*/, const Player& player) noexcept {
  return player.owed.unlocks + player.owed.tokens != 0 ? Decision::kLava : Decision::kNone;
}

inline void list_owed(const Listing& list, bool /*converts*/) noexcept {
  const Player& player = list.player;
  if (decision(list.state, player) != Decision::kLava ||
      fans::open_grant(list.state, player) != Grant::kNone)
    return;
  const Bitboard dwellings = player.buildings & list.state.buildings[kDwelling];
  list_hexes(list, player.owed.tokens != 0 ? player.buildings : dwellings, bit(kChoosePlane));
}

inline void place_lava(const State& state, Player& player, Hex hex) noexcept {
  --(player.owed.unlocks != 0 && state.buildings[kDwelling].has(hex) ? player.owed.unlocks
                                                                     : player.owed.tokens);
  Lava lava = lava_of(player);
  ++lava[hex];
  keep_lava(player, lava);
}

inline void flow_on(const Play& play, Player& player, Hex hex) {
  State& state = play.state;
  const Flow flow = flow_of(play.board, state.errand);
  const auto direction = std::ranges::find(kDirections, hex - flow.head) - kDirections.begin();
  state.errand.remember((state.errand.memo() << kStepBits) + static_cast<std::uint32_t>(direction) +
                        1);
  state.errand.hex = hex;
  Lava lava = lava_of(player);
  add(lava[flow.building], rivals_land(state).has(hex) ? -2 : -1);
  if (play.board.land.has(hex)) {
    set_terrain(state, hex, terrain_of(state, hex), kVolcano);
    note(play, EffectKind::kTransformed, player, kVolcano, 0, hex);
    const auto carry = [&](Bitboard& hexes) {
      if (hexes.has(flow.building))
        hexes = (hexes - Bitboard::of(flow.building)) | Bitboard::of(hex);
    };
    carry(player.buildings);
    for (Bitboard& hexes : state.buildings) carry(hexes);
    lava[hex] = lava[flow.building];
    refresh_map(play.board, state);
  }
  keep_lava(player, lava);
}

inline bool own_step(Play& play, Seat seat, Decoded move) {
  State& state = play.state;
  Player& player = state.players[seat];
  const Hex hex = fans::hex_of(play, move);
  const Grant open = fans::open_grant(state, player);
  if (move.kind == Kind::kChoose) {
    if (open == Grant::kNone) place_lava(state, player, hex);
    if (open == Grant::kFlow) flow_on(play, player, hex);
    if (open == Grant::kFlowStart) {
      state.errand = {.hex = hex};
      grant(play, player, Grant::kFlow);
    }
    return true;
  }
  if (open == Grant::kNone ||
      (move.kind != Kind::kStop && move.kind != Kind::kBridge && move.kind != Kind::kGiveUp))
    return false;
  for (int span = 0; move.kind == Kind::kStop && span < 3; ++span) {
    if (bridge_sites(play.board, state, player, span).none()) continue;
    grant(play, player, Grant::kFlowBridge);
    return true;
  }
  if (move.kind == Kind::kBridge) {
    insert_bridge(player, bridge_at(hex, move.index));
    refresh_map(play.board, state);
  }
  fans::close_grant(state);
  check_all_towns(play, player);
  return true;
}

inline Bounds bounds(const State& state, const Player& player) noexcept {
  const bool has_dwelling = (player.buildings & state.buildings[kDwelling]).any();
  return {.owed_tokens = player.buildings.any() ? kStrongholdLava : 0,
          .owed_unlocks = has_dwelling ? kMostLava : 0,
          .grants = fans::grant_bit(Grant::kFlow) | fans::grant_bit(Grant::kFlowBridge),
          .keeps_data = true};
}

inline const char* fault(const Board& board, const State& state, const Player& player) noexcept {
  Player tidied = player;
  keep_lava(tidied, lava_of(player));
  if (tidied.own != player.own) return "their lava must lie under their buildings";
  const Grant open = fans::open_grant(state, player);
  if (open == Grant::kFlowStart && movable(board, state, player).none())
    return "no building of theirs can flow";
  if (open != Grant::kFlow && open != Grant::kFlowBridge) return nullptr;
  const Flow flow = flow_of(board, state.errand);
  if ((flow.hexes - board.cells).any() || flow.steps > kLongestFlow ||
      !(player.buildings - state.town_marks).has(flow.building)) {
    return "their flow must come from a building of theirs that has no town tile";
  }
  const bool may_stop = flow.steps != 0 && flow.head == flow.building;
  return may_stop || next_hexes(board, state, flow, lava_of(player)[flow.building]).any()
             ? nullptr
             : "their flow cannot reach land";
}

inline void show(const Player& player, Holdings& holdings) noexcept {
  const Lava lava = lava_of(player);
  Bitboard rest = player.buildings;
  for (int rank = 0; rank < kMostBuildings && rest.any(); ++rank, ++rest)
    holdings.lava[rank] = lava[rest.first()];
}

inline void restore(const State& /*state*/, Player& player, const Holdings& given) noexcept {
  Lava lava{};
  Bitboard rest = player.buildings;
  for (int rank = 0; rank < kMostBuildings && rest.any(); ++rank, ++rest) {
    lava[rest.first()] = static_cast<std::uint8_t>(std::clamp<int>(given.lava[rank], 0, kMostLava));
  }
  keep_lava(player, lava);
}

inline void errand_hexes(const State& state, std::vector<Hex>& hexes) {
  if (state.turn.choices.grant < Grant::kFlow) return;
  each_flow_hex(state.errand, [&](Hex hex) { hexes.push_back(hex); });
}

}  // namespace kingdom_of_ember

template <>
inline constexpr Abilities kAbilities<kKingdomOfEmber>{
    .gain_spades = kingdom_of_ember::gain_spades,
    .town_sites = kingdom_of_ember::town_sites,
    .upgradable = kingdom_of_ember::upgradable,
    .list_terraform = kingdom_of_ember::list_terraform,
    .list_choices = kingdom_of_ember::list_choices,
    .list_owed = kingdom_of_ember::list_owed,
    .list_actions = kingdom_of_ember::list_actions,
    .decision = kingdom_of_ember::decision,
    .own_step = kingdom_of_ember::own_step,
    .on_building = kingdom_of_ember::on_building,
    .bounds = kingdom_of_ember::bounds,
    .fault = kingdom_of_ember::fault,
    .show = kingdom_of_ember::show,
    .restore = kingdom_of_ember::restore,
    .errand_hexes = kingdom_of_ember::errand_hexes,
};

}  // namespace terra::TM_ISA
