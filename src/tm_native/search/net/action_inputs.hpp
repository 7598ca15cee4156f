// Fills the blocks of net::kActionBlocks. What an action does is found by playing it.
#pragma once

#include "search/net/action_kinds.hpp"

namespace terra::TM_ISA {

TM_OUTLINE void try_out(const Scene& scene, Action action, State& next) noexcept {
  lanes::copy(next, *scene.state);
  Play play{*scene.board, next, nullptr, true};
  take_step(play, scene.state->current_player, action);
}

// Describes an action of the current player to `Inputs`, which lists or sums what it is told.
template <typename Inputs>
class ActionDescriber {
 public:
  TM_INLINE ActionDescriber(const Scene& scene, Inputs& inputs) noexcept
      : scene_(scene),
        board_(*scene.board),
        state_(*scene.state),
        seat_(state_.current_player),
        player_(state_.players[seat_]),
        standing_(scene.standings[seat_]),
        estate_(*standing_.estate),
        stage_(state_.round),
        wanted_(scene.wanted),
        inputs_(inputs) {}

  // `next` is room to play the action in.
  TM_INLINE void describe(Action action, State& next) noexcept {
    const Decoded move = kDecoded[action];
    if (move.kind == Kind::kFaction) return put<"move.pick">(move.index);
    if (move.kind == Kind::kBid) return;

    try_out(scene_, action, next);
    const Hex hex = board_.hex_of[move.cell];
    const int kind =
        action < id::kOnHex ? kind_off_hex(action) : kind_on_hex(scene_, action, move, hex);
    put<"move">(kind);
    put<"move.faction">(kind);
    if (action >= id::kSwap && action < id::kBid) put<"move.fan">(action - id::kSwap);
    if (move.kind == Kind::kChoose) put<"move.choose">(chosen_for());
    tile<"move.tile">(kind);
    goods(next.players[seat_]);
    cults(next.players[seat_]);
    if (action >= id::kOnHex) {
      offers(next);
      site(move, hex, next.players[seat_]);
    }
  }

  // What can be told of an action on a hex without playing it.
  TM_INLINE void describe_site(Action action) noexcept {
    const Decoded move = kDecoded[action];
    const Hex hex = board_.hex_of[move.cell];
    const int kind = kind_on_hex(scene_, action, move, hex);
    put<"move">(kind);
    put<"move.faction">(kind);
    site(move, hex, player_);
  }

  TM_INLINE void sketch(int kind) noexcept {
    put<"sketch">(kind);
    tile<"sketch.tile">(kind);
  }

 private:
  // A pass is for the coming round.
  template <net::Name kName>
  TM_INLINE void tile(int kind) noexcept {
    const int index = kind <= id::kPass + kNoBonus ? scene_.coming_tile : scene_.tile;
    if (index != kNoTile) put<kName>(kind * kRoundTiles + index);
  }

  template <net::Name kName>
  TM_INLINE void put(int which, int amount = 1) noexcept {
    inputs_.add({row_of<net::kActionBlocks, kName>(which, stage_, player_.faction),
                 static_cast<std::int16_t>(amount)});
  }

  [[nodiscard]] TM_INLINE int chosen_for() const noexcept {
    if (state_.errand.town_sites != 0) return 0;
    const Grant open = state_.turn.choices.grant;
    return open == Grant::kRiverTokens ? 1 : (open == Grant::kNone ? 2 : 3);
  }

  TM_INLINE void goods(const Player& after) noexcept {
    const auto stored = [](const Player& player) { return player.bowls[1] + 2 * player.bowls[2]; };
    put<"move.vp">(std::clamp(after.vp - player_.vp, -4, 15) + 4);
    put<"move.gains">(0, after.coins - player_.coins);
    put<"move.gains">(1, after.workers - player_.workers);
    put<"move.gains">(2, after.priests - player_.priests);
    put<"move.gains">(3, (stored(after) - stored(player_)) / 2);
    put<"move.gains">(4, after.tokens() - player_.tokens());
    put<"move.purse">(purse_case(after));
    put<"move.power">(std::min<int>(after.priests, 2) * 9 +
                      std::min(after.bowls[2] + after.bowls[1] / 2, 8));
  }

  TM_INLINE void cults(const Player& after) noexcept {
    if (after.cults == player_.cults) return;
    int cult = 0;
    while (after.cults[cult] == player_.cults[cult]) ++cult;
    const int to = after.cults[cult];
    const CultPlace place = scene_.place_at(cult, seat_, to);
    const int won = place.prize - scene_.place_at(cult, seat_, player_.cults[cult]).prize;
    put<"move.cult">(to * 5 + std::clamp(won, 0, 4));
    put<"move.cult.gaps">(cult_gaps(stage_, to, place));
    const int first = state_.round - (state_.phase == Phase::kActions ? 1 : 0);
    for (int ahead = 0; ahead < 2 && first + ahead + 1 < kRounds; ++ahead) {
      const int index = state_.round_tiles[first + ahead];
      const RoundTile& tile = kRoundTable[index];
      const int before = cult_bonus_places(tile, player_);
      const int now = cult_bonus_places(tile, after);
      if (now <= before) continue;
      const int rewards = std::min(now / tile.per - before / tile.per, 2);
      put<"move.cult.bonus">((ahead * 3 + rewards) * kRoundTiles + index);
    }
  }

  TM_INLINE void offers(const State& next) noexcept {
    int power = 0;
    int takers = 0;
    for (int i = 0; i < next.offer_count; ++i) {
      if (next.offers[i].from != seat_) continue;
      power += next.offers[i].power;
      ++takers;
    }
    const int founds = next.turn.choices.towns > state_.turn.choices.towns ? 1 : 0;
    put<"move.offers">((std::min(power, 7) * 4 + std::min(takers, 3)) * 2 + founds);
  }

  TM_INLINE void site(Decoded move, Hex hex, const Player& after) noexcept {
    const HexMove kind = hex_move(scene_, move, hex);
    Bitboard ends = Bitboard::of(hex);
    if (move.kind == Kind::kBridge) {
      const auto lower = static_cast<Hex>(hex + kBridgeSpans[move.index]);
      ends |= Bitboard::of(lower);
      if (player_.buildings.has(hex)) hex = lower;
    }
    const Bitboard beside = board_.neighbors[hex];
    const Bitboard rivals = state_.occupied - player_.buildings;
    group(kind, kind == kOtherMove ? ends | (board_.river.has(hex) ? beside : Bitboard{}) : ends,
          move, beside);
    put<"move.neighbors">(kind * 12 + count_to(beside & rivals, 3) * 3 +
                          count_to(beside & wanted_.first, 2));
    if (kind >= kToPost && kind <= kToGreat) return;

    const int demand = wanted_.first.has(hex) ? 2 : (wanted_.second.has(hex) ? 1 : 0);
    const int cost = state_.occupied.has(hex) ? 3 : cost_of(standing_, hex);
    put<"move.site">((kind * 4 + cost) * 6 + demand * 2 + (player_.reach.has(hex) ? 1 : 0));
    const int link = estate_.joints.has(hex) ? 2 : (estate_.main_reach.has(hex) ? 1 : 0);
    put<"move.network">(kind * 12 + link * 4 + (board_.edge.has(hex) ? 2 : 0) +
                        ((board_.within[2][hex] & player_.buildings).any() ? 1 : 0));
    if (kind == kBlock) return;

    const Bitboard opens = reach_from(board_, state_, after, after.shipping, hex) - estate_.reach;
    const int farther = std::min(after.shipping + 1, int{after.board().top_shipping});
    const Bitboard sails = board_.shipping[farther][hex] - estate_.reach - opens;
    const int first = kind == kSettle ? 48 : 0;
    put<"move.opens">(first + sites_case(opens));
    put<"move.sails">(first + sites_case(sails));
    if (scene_.is_original) {
      put<"move.hex">(((kind == kSettle ? kColors : 0) + player_.color) * kHexBits + hex);
    }
  }

  [[nodiscard]] TM_INLINE int sites_case(Bitboard hexes) const noexcept {
    const auto& land = standing_.land;
    return count_to(hexes & land[0], 3) * 12 + count_to(hexes & land[1], 3) * 3 +
           count_to(hexes & land[2], 2);
  }

  // The group that the move makes of those on or beside `hexes`, and its room to grow.
  TM_INLINE void group(HexMove kind, Bitboard hexes, Decoded move, Bitboard room) noexcept {
    if (kind != kOtherMove && (hexes & estate_.beside_towns).any()) {
      return put<"move.group">(kind * (net::kShortfalls + 1) + net::kShortfalls);
    }
    const bool is_new = kind <= kDwell || kind == kDig || kind == kBlock;
    int strength = kind == kToTemple || kind == kOtherMove ? 0 : 1;
    int size = is_new || (move.kind == Kind::kUpgrade && move.index == kSanctuary) ? 1 : 0;
    for (int rank = 0; rank < estate_.group_count; ++rank) {
      const Group& joined = estate_.groups[rank];
      if ((hexes & (is_new ? joined.beside : joined.hexes)).none()) continue;
      strength += joined.strength;
      size += joined.size;
      room |= joined.beside;
    }
    const Shortfall lacks = shortfall_of(player_, strength, size);
    room -= hexes | estate_.beside_towns;
    put<"move.group">(kind * (net::kShortfalls + 1) + lacks.index());
    put<"move.room">(
        (kind * 4 + lacks.size) * 6 +
        std::min(2 * (room & standing_.land[0]).count() + (room & standing_.land[1]).count(), 5));
  }

  const Scene& scene_;
  const Board& board_;
  const State& state_;
  const Seat seat_;
  const Player& player_;
  const Standing& standing_;
  const Estate& estate_;
  const int stage_;
  const std::pair<Bitboard, Bitboard>& wanted_;
  Inputs& inputs_;
};

}  // namespace terra::TM_ISA
