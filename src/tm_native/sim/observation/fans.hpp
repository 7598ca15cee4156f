// What version 2 adds to each form, for the fan factions.
#pragma once

#include <numeric>
#include <vector>

#include "sim/observation/description.hpp"

namespace terra::observation {

inline constexpr int kLavaPlanes = 8;  // for at least 1, 2, ... under a building

template <typename Out>
void describe_fan_map(const View& view, Out& out) {
  const State& state = view.state;
  std::array<Bitboard, kLavaPlanes> lava{};
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    if (state.players[seat].home != kVolcano) continue;
    Bitboard rest = state.players[seat].buildings;
    for (const int count : holdings(state, seat).lava) {
      for (int i = 0; i < std::min(count, kLavaPlanes); ++i) lava[i] |= Bitboard::of(rest.first());
      if (rest.any()) ++rest;
    }
  }
  const std::vector<Hex> errand = errand_hexes(state);
  Bitboard path;
  for (const Hex hex : errand) path |= Bitboard::of(hex) & view.board.cells;
  plane(out, "river_tokens", state.river_tokens);
  plane(out, "town_tiles", state.town_marks);
  plane(out, "path", path);
  plane(out, "path_end", errand.empty() ? path : path & Bitboard::of(errand.front()));
  out.planes("lava", kLavaPlanes, [&](int i) { return lava[i]; });
}

template <typename Out>
void describe_fan_turn(const State& state, Out& out) {
  constexpr int kLastUsual = static_cast<int>(Grant::kColor);
  constexpr int kMemoBits = 16;
  out.one_hot("fan_decision", static_cast<int>(Decision::kPiece) + 1 - kDecisions,
              static_cast<int>(decision(state)) - kDecisions);
  out.one_hot("fan_grant", static_cast<int>(kLastGrant) - kLastUsual,
              static_cast<int>(state.turn.choices.grant) - kLastUsual - 1);
  number(out, "town_sites", state.errand.town_sites);
  bits(out, "memo", kMemoBits, state.turn.choices.grant < Grant::kFlow ? state.errand.memo() : 0);
  number(out, "older_fan_boards", state.rules.has(kOlderFanBoards));
}

template <typename Out>
void describe_holdings(const State& state, Seat seat, Out& out) {
  const Holdings own = holdings(state, seat);
  number(out, "lamps", own.lamps, kFew);
  number(out, "treasures", own.treasures, kFew);
  number(out, "income_level", own.income_level, kFew);
  number(out, "town_rewards", own.town_rewards, kFew);
  number(out, "floor", own.floor, kPoints);
  bits(out, "marks", kColors, own.marks);
  out.one_hot("second_bonus", kBonusTiles, own.second_bonus);
  array(out, "safe", own.safe, kSome);
  array(out, "depositable", own.depositable, kSome);
  number(out, "lava", std::accumulate(own.lava.begin(), own.lava.end(), 0), kSome);
  bits(out, "dwelling_colors", kColors, dwelling_colors(state, seat));
}

// The Changelings' colours and waiting pieces: a game has them once.
template <typename Out>
void describe_pieces(const State& state, Out& out) {
  Holdings own;
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    if (state.players[seat].faction == kChangelings) own = holdings(state, seat);
  }
  const auto row = [&](const char* name, const auto& colors) {
    out.one_hots(name, static_cast<int>(colors.size()), kColors, [&](int i) { return colors[i]; });
  };
  row("piece_colors", own.colors);
  row("waiting_dwellings", own.dwellings);
  row("waiting_posts", own.posts);
  row("waiting_temples", own.temples);
  out.one_hot("ninth_dwelling", kColors, own.ninth);
}

}  // namespace terra::observation
