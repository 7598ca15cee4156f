// The kinds into which the network sorts the actions of the current player.
#pragma once

#include "search/net/scene.hpp"

namespace terra::TM_ISA {

enum HexMove : std::uint8_t {
  kSettle,
  kDwell,
  kToPost,
  kToTemple,
  kToGreat,
  kDig,
  kBlock,
  kOtherMove
};
static_assert(kOtherMove + 1 == net::kHexMoves);

// The ids below the factions' keep their numbers, and the moves on a hex follow them.
inline constexpr int kFirstHexKind = 144;
inline constexpr int kSpadeDwellingKind = 156;
inline constexpr int kSpadesDwellingKind = 157;
inline constexpr int kLonePostKind = 158;

TM_INLINE int cost_of(const Standing& standing, Hex hex) noexcept {
  int cost = 0;
  for (int i = 1; i <= kCosts; ++i) cost += standing.land[i].has(hex) ? i : 0;
  return cost;
}

TM_INLINE HexMove hex_move(const Scene& scene, Decoded move, Hex hex) noexcept {
  const Standing& standing = scene.standings[scene.state->current_player];
  switch (move.kind) {
    case Kind::kBuild: return scene.state->round == 0 ? kSettle : kDwell;
    case Kind::kLandscape: return kDwell;
    case Kind::kUpgrade: return static_cast<HexMove>(kDwell + std::min<int>(move.index, 3));
    case Kind::kTransform:
      if (move.index >= kColors) return kDig;
      return standing.estate->costs[move.index] < cost_of(standing, hex) ? kDig : kBlock;
    default: return kOtherMove;
  }
}

// The fan factions' choices share one kind, and "move.fan" tells them apart.
TM_INLINE int kind_off_hex(Action action) noexcept {
  return action < id::kSwap ? int{action} : net::kMoveKinds - 1;
}

TM_INLINE int kind_on_hex(const Scene& scene, Action action, Decoded move, Hex hex) noexcept {
  if (move.kind == Kind::kTransform) {
    const Terrain home = scene.state->players[scene.state->current_player].home;
    return kFirstHexKind + 6 +
           (move.index == home ? 0 : (hex_move(scene, move, hex) == kDig ? 1 : 2));
  }
  if (move.kind == Kind::kBridge) return kFirstHexKind + 9;
  if (move.kind == Kind::kConnect) return kFirstHexKind + 10;
  if (move.kind == Kind::kChoose) return kFirstHexKind + 11;
  return kFirstHexKind + (action - id::kOnHex) / kCells;
}

// The kinds of "move", but for dwellings and trading posts, which go by their price too.
TM_INLINE int sketch_kind(const Scene& scene, Action action) noexcept {
  if (action < id::kOnHex) return kind_off_hex(action);
  const Decoded move = kDecoded[action];
  const Hex hex = scene.board->hex_of[move.cell];
  const auto& land = scene.standings[scene.state->current_player].land;
  if (move.kind == Kind::kBuild && !land[0].has(hex)) {
    return land[1].has(hex) ? kSpadeDwellingKind : kSpadesDwellingKind;
  }
  const bool is_post = move.kind == Kind::kUpgrade && move.index == kTradingPost;
  if (is_post && !scene.state->neighbored.has(hex)) return kLonePostKind;
  return kind_on_hex(scene, action, move, hex);
}

// Those of `hexes` that share the sketch_kind() of the first. A dig must be to home terrain.
TM_INLINE Bitboard like_the_first(const Scene& scene, int plane, Bitboard hexes) noexcept {
  const Bitboard first = hexes - hexes.without_first();
  const auto part_by = [&](Bitboard set) {
    hexes = (first & set).any() ? hexes & set : hexes - set;
  };
  if (plane == kBuildPlane + int{kTradingPost}) part_by(scene.state->neighbored);
  if (plane == kBuildPlane) {
    const auto& land = scene.standings[scene.state->current_player].land;
    part_by(land[0]);
    part_by(land[1]);
  }
  return hexes;
}

}  // namespace terra::TM_ISA
