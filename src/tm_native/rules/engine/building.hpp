// Changing the map: transforming, building, upgrading, landscapes and bridges.
#pragma once

#include "rules/engine/offers.hpp"
#include "rules/engine/payment.hpp"
#include "rules/engine/prices.hpp"
#include "rules/engine/towns.hpp"

namespace terra::TM_ISA {

// Whether a legal move uses up a main action, as opposed to continuing one or being free.
TM_INLINE bool begins_action(const State& state, const Player& player, Decoded move,
                             Hex hex) noexcept {
  const Turn& turn = state.turn;
  switch (move.kind) {
    case Kind::kPass:
    case Kind::kSpace:
    case Kind::kSend: return true;
    case Kind::kAdvance: return (turn.digging.extras & (kExtraShipping | kExtraDigging)) == 0;
    case Kind::kUpgrade: return turn.choices.grant != Grant::kTradingPost;
    case Kind::kTransform: return !is_digging(state, player);
    case Kind::kBuild:
      return !is_digging(state, player) && !made_home(turn.digging, hex) &&
             turn.choices.grant != Grant::kDwelling;
    case Kind::kLandscape:
      return !is_digging(state, player) && !made_home(turn.digging, hex) &&
             (turn.digging.extras & kExtraPortal) == 0;
    default: return false;
  }
}

// Starting an action declines one's open offers and ends what the last action left optional.
TM_INLINE void begin_action(Play& play, Seat seat) {
  State& state = play.state;
  state.turn.started = 1;
  --state.turn.actions_left;
  state.turn.digging = {};
  ++play.turns;
  if (state.offer_count != 0) decline_offers(play, seat);
}

TM_INLINE void stop_digging(State& state, Player& player) noexcept {
  player.owed.spades = 0;
  state.turn.digging.hexes_left = 0;
  state.turn.digging.may_buy = 0;
  state.turn.digging.bought = 0;
}

TM_INLINE void buy_spades(const State& state, Player& player, int spades) noexcept {
  gain_spades(state, player, spades);
  if (const int vp = player.board().bought_spade_vp; vp != 0)
    score(player, kVpFaction, vp * spades);
}

TM_INLINE void set_terrain(State& state, Hex hex, Terrain from, Terrain to) noexcept {
  state.terrain[from] -= Bitboard::of(hex);
  state.terrain[to] |= Bitboard::of(hex);
}

// Takes `gone` out of the hexes that are open for building and puts `added` in.
TM_INLINE void update_made_home(Digging& digging, Hex gone, Hex added) noexcept {
  std::array<Hex, 3>& hexes = digging.made_home;
  if (hexes[0] == kNoHex) {
    hexes[0] = added;
    return;
  }
  Bitboard open = Bitboard::of(added);
  for (const Hex hex : hexes) {
    if (hex != gone) open |= Bitboard::of(hex);
  }
  open |= Bitboard::of(kNoHex);
  for (Hex& hex : hexes) {
    hex = open.first();
    if (hex != kNoHex) ++open;
  }
}

TM_INLINE void transform(State& state, Player& player, Hex hex, Terrain from, Terrain to,
                         const Price& price) noexcept {
  Turn& turn = state.turn;
  if (to == kVolcano) {
    turn.choices.volcano = 0;
    add(turn.choices.cult_due, price.cult_steps);
    remove_tokens(state, player, price.tokens);
  } else if (price.spades == 0) {
    turn.choices.grant = Grant::kNone;  // the sandstorm
  } else {
    if (price.spades_bought != 0) buy_spades(state, player, price.spades_bought);
    add(player.owed.spades, -price.spades);
    if (state.rules.has(kSpadeRewardsOnUse)) reward_spades(state, player, price.spades);
  }
  if (from != kRiver) set_terrain(state, hex, from, to);
  if (state.phase != Phase::kActions) return;

  Digging& digging = turn.digging;
  update_made_home(digging, hex, to == player.home ? hex : kNoHex);
  if (player.owed.spades == 0) {
    stop_digging(state, player);
    digging.off_home = kNoHex;
    return;
  }
  --digging.hexes_left;
  if (!state.rules.has(kLooseDig)) digging.may_buy = 0;
  if (to != player.home) {
    digging.off_home = hex;
  } else if (digging.off_home == hex) {
    digging.off_home = kNoHex;
  }
}

// Offers for a piece that has just gone down on `hex`. Returns the hexes adjacent to it.
TM_INLINE Bitboard greet_neighbors(const Play& play, Seat seat, Hex hex) {
  State& state = play.state;
  const Bitboard beside = adjacent(play.board, state, hex);
  const Bitboard foreign = (beside & state.occupied) - player_at(state, seat).buildings;
  if (foreign.any()) {
    state.neighbored |= foreign | Bitboard::of(hex);
    if (state.round != 0) make_offers(play, seat, foreign);
  }
  return beside;
}

TM_INLINE void occupy(const Board& board, State& state, Seat seat, Hex hex) noexcept {
  Player& player = player_at(state, seat);
  player.buildings |= Bitboard::of(hex);
  state.occupied |= Bitboard::of(hex);
  player.reach |= reach_from(board, state, player, shipping_range(state, seat), hex);
}

TM_INLINE void score_building(const State& state, Player& player, Building building) noexcept {
  score(player, kVpRoundTile, state.round_tile().building_vp[building]);
  if (building == kDwelling && player.has(kFav11)) score(player, kVpFavorTile, kFav11Vp);
  if (building == kTradingPost && player.has(kFav10)) score(player, kVpFavorTile, kFav10Vp);
}

// Most builds skip the flood: they touch nothing of their own, or all of it is too little.
TM_INLINE void check_town_beside(const Board& board, State& state, const Player& player, Hex hex,
                                 Bitboard beside) noexcept {
  if ((beside & (player.buildings | state.town_marks)).any() &&
      makes_town(state, player, player.buildings)) {
    check_town(board, state, player, hex);
  }
}

TM_INLINE void place_dwelling(const Play& play, Seat seat, Hex hex) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  occupy(play.board, state, seat, hex);
  state.buildings[kDwelling] |= Bitboard::of(hex);
  ++player.built[kDwelling];
  const Bitboard beside = greet_neighbors(play, seat, hex);
  if (state.round == 0) return;
  score_building(state, player, kDwelling);
  check_town_beside(play.board, state, player, hex, beside);
}

TM_OUTLINE void place_landscape(const Play& __restrict play, Seat seat, Hex hex) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  const Landscape kind = player.board().landscape;
  player.landscape = hex;
  occupy(play.board, state, seat, hex);
  greet_neighbors(play, seat, hex);
  Digging& digging = state.turn.digging;
  update_made_home(digging, hex, kNoHex);
  digging.extras = 0;
  if (kind == Landscape::kGloomyWorkshop) digging.extras = kExtraShipping | kExtraDigging;
  if (kind == Landscape::kCaveOfWisdom) digging.extras = kExtraDigging;
  if (kind == Landscape::kCamp) score_building(state, player, kDwelling);
  if (kind != Landscape::kCoralReef) check_town(play.board, state, player, hex);
}

// `build`, `landscape` and `transform`: each starts a plain action unless it continues one.
template <Building kPiece>
TM_OUTLINE void terraform(Play& __restrict play, Seat seat, Hex hex, Terrain to) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  Turn& turn = state.turn;
  const Terrain from = terrain_of(state, hex);
  if (kPiece == kDwelling && state.round == 0) {
    if (from != to) set_terrain(state, hex, from, to);
    ++state.setup_step;
    place_dwelling(play, seat, hex);
    return;
  }
  const Price price = terraform_price(play.board, state, player, hex, from, to, kPiece);
  Goods due = price.goods;
  if (price.jumps && player.placed(Landscape::kFlightSchool)) add(due.coins, -kFlightSchoolCoins);
  due.power = 0;  // as it is already; saying so lets the compiler drop that part of paying
  pay(play, seat, due, price.tokens);

  constexpr Kind kPlaced = kPiece == kDwelling ? Kind::kBuild : Kind::kLandscape;
  if (begins_action(state, player, {kPiece == kNoBuilding ? Kind::kTransform : kPlaced}, hex)) {
    begin_action(play, seat);
  } else if (kPiece == kDwelling && turn.choices.grant == Grant::kDwelling) {
    turn.choices.grant = Grant::kNone;
  }
  if (price.jumps) {
    turn.digging.jump = hex;
    score(player, kVpFaction, kJumpVp);
  }
  if (price.transforms) transform(state, player, hex, from, to, price);
  if constexpr (kPiece != kNoBuilding) {
    stop_digging(state, player);
    turn.digging.off_home = kNoHex;
  }
  if constexpr (kPiece == kDwelling) {
    turn.digging.made_home = {kNoHex, kNoHex, kNoHex};
    place_dwelling(play, seat, hex);
  } else if constexpr (kPiece == kLandscape) {
    place_landscape(play, seat, hex);
  }
}

TM_OUTLINE void open_stronghold(const Board& board, State& state, Seat seat) noexcept {
  Player& player = player_at(state, seat);
  const Stronghold& gift = player.board().stronghold;
  score(player, kVpFaction, gift.vp);
  gain_power(player, gift.power);
  owe_favors(state, player, gift.favors);
  add(state.turn.choices.bridges, gift.bridges);
  if (gift.spades != 0) {
    gain_spades(state, player, gift.spades);
    state.turn.digging.hexes_left = gift.spades;
  }
  if (gift.shipping != 0) raise_shipping(board, state, seat);
  if (gift.range != 0) {
    add(player.range, gift.range);
    refresh_reach(board, state, seat);
  }
  if (gift.ordination) player.ordination = 1;
  if (gift.tokens) add(player.bowls[0], state.player_count);
  if (player.board().landscape == Landscape::kChaosPortal && player.landscape == kNoHex &&
      state.rules.has(kLandscapes)) {
    state.turn.digging.extras = kExtraPortal;
  }
}

TM_OUTLINE void upgrade(Play& __restrict play, Seat seat, Hex hex, Building building) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  pay(play, seat, upgrade_price(state, player, hex, building));
  if (state.turn.choices.grant == Grant::kTradingPost) {
    state.turn.choices.grant = Grant::kNone;
  } else {
    begin_action(play, seat);
  }
  const Building old = kUpgradedFrom[building];
  state.buildings[old] -= Bitboard::of(hex);
  state.buildings[building] |= Bitboard::of(hex);
  --player.built[old];
  ++player.built[building];
  const Bitboard beside = greet_neighbors(play, seat, hex);
  if (building == kStronghold) {
    open_stronghold(play.board, state, seat);
  } else if (building != kTradingPost) {
    owe_favors(state, player, player.board().favors_per_temple);
  }
  score_building(state, player, building);
  check_town_beside(play.board, state, player, hex, beside);
}

TM_OUTLINE void place_bridge(const Board& board, State& state, Seat seat, Bridge bridge) noexcept {
  Player& player = player_at(state, seat);
  --state.turn.choices.bridges;
  const Bitboard ends = Bitboard::of(bridge.upper) | Bitboard::of(bridge.lower);
  for (Bridge& slot : player.bridges) {
    if (std::pair(bridge.upper, bridge.lower) < std::pair(slot.upper, slot.lower)) {
      std::swap(bridge, slot);
    }
  }
  state.bridge_ends |= ends;
  for (Seat other = 0; other < state.player_count; ++other) {
    const Bitboard held = state.players[other].buildings & ends;
    if (held.none()) continue;
    refresh_reach(board, state, other);
    if (held != ends && (state.occupied & ends) == ends) state.neighbored |= ends;
  }
  if ((player.buildings & ends) == ends) check_town(board, state, player, ends.first());
}

}  // namespace terra::TM_ISA
