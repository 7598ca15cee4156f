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
  if (kFans && turn.choices.grant > Grant::kColor) return false;
  switch (move.kind) {
    case Kind::kPass:
    case Kind::kBuySpace:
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
  note(play, EffectKind::kBegan, state.players[seat], 0, 1);
  if (state.offer_count != 0) [[unlikely]]
    decline_offers(play, seat);
}

TM_INLINE void stop_digging(State& state, Player& player) noexcept {
  player.owed.spades = 0;
  state.turn.digging.hexes_left = 0;
  state.turn.digging.may_buy = 0;
  state.turn.digging.bought = 0;
  if (kExpansions) clear_bits(state.turn.digging.extras, kNewLandscape);
}

TM_INLINE void buy_spades(const Play& play, Player& player, int spades) {
  if (bends<&Abilities::reward_bought_spades>(player.faction)) {
    add(player.owed.spades, spades);
    note_change(play, player, Asset::kSpades, spades);
    if (plays_with(play.state, kSpadeRewardsOnUse)) return;
    tell<&Abilities::reward_bought_spades>(player.faction, play, player, spades);
    return;
  }
  gain_spades(play, player, spades);
  if (const int vp = player.board().bought_spade_vp; vp != 0)
    score(play, player, kVpFaction, vp * spades);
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

TM_INLINE void transform(const Play& play, Player& player, Hex hex, Terrain from, Terrain to,
                         const Price& price) {
  State& state = play.state;
  Turn& turn = state.turn;
  if (kExpansions && to == kVolcano) {
    turn.choices.volcano = 0;
    open_choice(play, player, Decision::kPayCult, turn.choices.cult_due, price.cult_steps);
    remove_tokens(play, player, price.tokens);
    if (kFans) score(play, player, kVpFaction, -price.vp);
  } else if (price.spades == 0) {
    turn.choices.grant = Grant::kNone;  // the sandstorm, or all spades are saved
  } else {
    if (price.spades_bought != 0) buy_spades(play, player, price.spades_bought);
    add(player.owed.spades, -price.spades);
    note_change(play, player, Asset::kSpades, -price.spades);
    if (plays_with(state, kSpadeRewardsOnUse) &&
        !tell<&Abilities::reward_bought_spades>(player.faction, play, player, price.spades)) {
      reward_spades(play, player, price.spades);
    }
  }
  if (!kExpansions || from != kRiver) {
    set_terrain(state, hex, from, to);
    note(play, EffectKind::kTransformed, player, to, is_home(player, to) ? 1 : 0, hex);
  }
  if (state.phase != Phase::kActions) return;

  Digging& digging = turn.digging;
  update_made_home(digging, hex, is_home(player, to) ? hex : kNoHex);
  if (player.owed.spades == 0) {
    stop_digging(state, player);
    digging.off_home = kNoHex;
    return;
  }
  --digging.hexes_left;
  if (!plays_with(state, kLooseDig)) digging.may_buy = 0;
  if (!is_home(player, to)) {
    digging.off_home = hex;
  } else if (digging.off_home == hex) {
    digging.off_home = kNoHex;
  }
}

// The opponents' buildings that count as adjacent to `hex` for their owner alone.
inline Bitboard offered_afar(const Play& play, Seat builder, Hex hex) noexcept {
  Bitboard hexes;
  for (Seat seat = 0; seat < play.state.player_count; ++seat) {
    const Player& other = play.state.players[seat];
    if (seat == builder) continue;
    hexes |= other.buildings &
             ask<&Abilities::offered_afar>(other.faction, Bitboard{}, play.board, play.state, hex);
  }
  return hexes;
}

// Offers for a piece that has just gone down on `hex`. Returns the hexes adjacent to it.
TM_INLINE Bitboard greet_neighbors(const Play& play, Seat seat, Hex hex) {
  State& state = play.state;
  const Bitboard beside = adjacent(play.board, state, hex);
  const Bitboard foreign = (beside & state.occupied) - player_at(state, seat).buildings;
  const Bitboard afar =
      kFans && state.river_tokens.any() ? offered_afar(play, seat, hex) : Bitboard{};
  if ((foreign | afar).any()) {
    if (foreign.any()) state.neighbored |= foreign | Bitboard::of(hex);
    if (state.round != 0) make_offers(play, seat, foreign | afar);
  }
  return beside;
}

TM_INLINE void occupy(const Board& board, State& state, Seat seat, Hex hex) noexcept {
  Player& player = player_at(state, seat);
  player.buildings |= Bitboard::of(hex);
  state.occupied |= Bitboard::of(hex);
  player.reach |= reach_from(board, state, player, shipping_range(state, seat), hex);
}

TM_INLINE void score_building(Trace trace, const State& state, Player& player, Building building) {
  score(trace, player, kVpRoundTile, round_vp(state, player, [building](const RoundTile& tile) {
          return tile.building_vp[building];
        }));
  if (building == kDwelling && player.has(kFav11)) score(trace, player, kVpFavorTile, kFav11Vp);
  if (building == kTradingPost && player.has(kFav10)) score(trace, player, kVpFavorTile, kFav10Vp);
}

// Most builds skip the flood: they touch nothing of their own, or all of it is too little.
TM_INLINE void check_town_beside(const Play& play, const Player& player, Hex hex, Bitboard beside) {
  const State& state = play.state;
  const Bitboard conduits = ask<&Abilities::conduits>(player.faction, Bitboard{}, state);
  if ((beside & (player.buildings | state.town_marks | conduits)).any() &&
      makes_town(state, player, player.buildings)) {
    check_town(play, player, hex);
  }
}

TM_INLINE void place_dwelling(const Play& play, Seat seat, Hex hex) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  occupy(play.board, state, seat, hex);
  state.buildings[kDwelling] |= Bitboard::of(hex);
  ++player.built[kDwelling];
  note(play, EffectKind::kBuilt, player, kDwelling, 1, hex);
  const Bitboard beside = greet_neighbors(play, seat, hex);
  if (state.round == 0) return;
  tell<&Abilities::on_building>(player.faction, play, player, kDwelling, hex);
  score_building(play, state, player, kDwelling);
  check_town_beside(play, player, hex, beside);
}

TM_OUTLINE void place_landscape(const Play& __restrict play, Seat seat, Hex hex) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  player.landscape = hex;
  note(play, EffectKind::kBuilt, player, kLandscape, 1, hex);
  occupy(play.board, state, seat, hex);
  greet_neighbors(play, seat, hex);
  Digging& digging = state.turn.digging;
  update_made_home(digging, hex, kNoHex);
  digging.extras = player.owed.spades != 0 ? kNewLandscape : 0;
  tell<&Abilities::on_landscape>(player.faction, play, player);
  if (town_pieces(play.board, player).has(hex)) check_town(play, player, hex);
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
    tell<&Abilities::on_first_dwelling>(player.faction, player);
    ++state.setup_step;
    place_dwelling(play, seat, hex);
    return;
  }
  const Price price = terraform_price(play.board, state, player, hex, from, to, kPiece);
  Goods due = price.goods;
  if (!kFans)
    due.power = 0;  // as it is already; saying so lets the compiler drop that part of paying
  if (price.jumps && plays_with(state, kLandscapes)) {
    const Goods refund = Goods{.coins = 1} * ask<&Abilities::jump_coins>(player.faction, 0, player);
    convert_for(play, seat, player, due + refund * -1, price.tokens);
    spend(play, player, due);
    gain(play, player, refund);
  } else {
    pay(play, seat, player, due, price.tokens);
  }

  constexpr Kind kPlaced = kPiece == kDwelling ? Kind::kBuild : Kind::kLandscape;
  if (begins_action(state, player, {kPiece == kNoBuilding ? Kind::kTransform : kPlaced}, hex)) {
    begin_action(play, seat);
  } else if (kPiece == kDwelling && turn.choices.grant == Grant::kDwelling) {
    turn.choices.grant = Grant::kNone;
  }
  if (price.jumps) {
    turn.digging.jump = hex;
    score(play, player, kVpFaction, kJumpVp);
  }
  if (kExpansions) clear_bits(turn.digging.extras, kExtraColor);  // it is taken at once or never
  if (price.transforms) transform(play, player, hex, from, to, price);
  if (!keeps_spades(state, kPiece)) {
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

// What the faction's row gives for the stronghold.
TM_OUTLINE void open_stronghold(const Play& __restrict play, Seat seat) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  const Stronghold& gift = player.board().stronghold;
  score(play, player, kVpFaction, gift.vp);
  if (gift.power != 0 && !tell<&Abilities::gain_stronghold_power>(player.faction, play, player)) {
    gain_power(play, player, gift.power);
  }
  if (gift.favors != 0) owe_favors(play, player, gift.favors);
  open_choice(play, player, Decision::kBridge, state.turn.choices.bridges, gift.bridges);
  if (gift.spades != 0) {
    gain_spades(play, player, gift.spades);
    open_choice(play, player, Decision::kSpades, state.turn.digging.hexes_left, gift.spades);
  }
  if (gift.shipping != 0) raise_shipping(play, seat);
  if (gift.range != 0) {
    add(player.range, gift.range);
    refresh_reach(play.board, state, seat);
  }
  if (gift.ordination) {
    player.ordination = 1;
    note_choice(play, player, Decision::kOrdination);
  }
  if (gift.tokens) add_tokens(play, player, 0, state.player_count);
}

TM_OUTLINE void upgrade(Play& __restrict play, Seat seat, Hex hex, Building building) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  pay(play, seat, player, upgrade_price(play.board, state, player, hex, building));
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
  note(play, EffectKind::kBuilt, player, building, 1, hex);
  const Bitboard beside = greet_neighbors(play, seat, hex);
  if (building == kStronghold) {
    open_stronghold(play, seat);
  } else if (building != kTradingPost) {
    owe_favors(play, player, player.board().favors_per_temple);
  }
  tell<&Abilities::on_building>(player.faction, play, player, building, hex);
  score_building(play, state, player, building);
  check_town_beside(play, player, hex, beside);
}

constexpr Bitboard ends_of(Bridge bridge) noexcept {
  return Bitboard::of(bridge.upper) | Bitboard::of(bridge.lower);
}

TM_INLINE Bridge bridge_at(Hex upper, int span) noexcept {
  return {upper, static_cast<Hex>(upper + kBridgeSpans[span])};
}

// Adds it to the player's bridges, and leaves all that follows to the caller.
TM_INLINE void insert_bridge(Player& player, Bridge bridge) noexcept {
  for (Bridge& slot : player.bridges) {
    if (std::pair(bridge.upper, bridge.lower) < std::pair(slot.upper, slot.lower)) {
      std::swap(bridge, slot);
    }
  }
}

TM_OUTLINE void place_bridge(const Play& __restrict play, Seat seat, Bridge bridge) {
  State& state = play.state;
  Player& player = player_at(state, seat);
  --state.turn.choices.bridges;
  const Bitboard ends = ends_of(bridge);
  insert_bridge(player, bridge);
  state.bridge_ends |= ends;
  for (Seat other = 0; other < state.player_count; ++other) {
    const Bitboard held = state.players[other].buildings & ends;
    if (held.none()) continue;
    refresh_reach(play.board, state, other);
    if (held != ends && (state.occupied & ends) == ends) state.neighbored |= ends;
  }
  const Bitboard own = player.buildings & ends;
  if (own == ends || (own.any() && bends<&Abilities::town_strength_bonus>(player.faction))) {
    check_town(play, player, own.first());
  }
}

}  // namespace terra::TM_ISA
