// Questions about a position. `seat` must be in the game; without a faction the answer is empty.
#pragma once

#include <cstdint>
#include <vector>

#include "board/board.hpp"
#include "rules/action.hpp"
#include "rules/holdings.hpp"
#include "rules/state.hpp"

namespace terra {

// What the current player is being asked. Where several choices are open, the first of them.
enum class Decision : std::uint8_t {
  kNone,
  kFaction,
  kColor,
  kBid,
  kDwelling,
  kBonus,
  kAction,
  kLeech,
  kSpades,
  kFavor,
  kTown,
  kCult,
  kKey,
  kBridge,
  kUpgrade,
  kPayCult,
  kRemoveToken,
  kToken,
  kUnlock,
  kOrdination,
  kEndTurn,
  kSwap,
  kTreasure,
  kMoveTokens,
  kDeposit,
  kReturnFavor,
  kLiftBridge,
  kTownSite,
  kRiverToken,
  kLava,
  kFlow,
  kMark,
  kLevel,
  kPiece
};
[[nodiscard]] Decision decision(const State& state) noexcept;

[[nodiscard]] constexpr Decision decision_for(Grant grant) noexcept {
  using enum Decision;
  constexpr std::array kDecisions{
      kNone,     kDwelling,   kUpgrade,     kSpades,     kCult,   kColor,      kSwap,
      kTreasure, kMoveTokens, kReturnFavor, kLiftBridge, kBridge, kRiverToken, kSpades,
      kBonus,    kLevel,      kPiece,       kPiece,      kFlow,   kFlow,       kBridge};
  static_assert(kDecisions.size() == static_cast<int>(kLastGrant) + 1);
  return kDecisions[static_cast<int>(grant)];
}

// The cult steps that the seat has been given and has yet to place.
[[nodiscard]] int cult_steps_due(const State& state, Seat seat) noexcept;

[[nodiscard]] Terrain terrain_at(const Board& board, const State& state, Hex hex) noexcept;
[[nodiscard]] Building building_at(const State& state, Hex hex) noexcept;
[[nodiscard]] Seat owner_at(const State& state, Hex hex) noexcept;

// What a faction that pays to reach further still reaches with a cult bonus's spades.
[[nodiscard]] Bitboard reach_in_cult_bonus(const State& state, const Player& player) noexcept;
// Empty land in reach now, payable or not.
[[nodiscard]] inline Bitboard reachable(const Board& board, const State& state,
                                        Seat seat) noexcept {
  const Player& player = state.players[seat];
  Bitboard reach = player.reach;
  if (state.phase == Phase::kCultBonus) [[unlikely]]
    reach = reach_in_cult_bonus(state, player);
  return (reach & board.land) - state.occupied;
}
[[nodiscard]] int largest_network(const Board& board, const State& state, Seat seat) noexcept;
// The player's measure for the game's extra final tile; 0 without one.
[[nodiscard]] int final_tile_measure(const Board& board, const State& state, Seat seat) noexcept;
// The player's buildings that belong to a town.
[[nodiscard]] Bitboard town_buildings(const Board& board, const State& state, Seat seat) noexcept;

// Spades that make `hex` fit to build on, reach aside: 0 if it is, 1 for a volcano, and -1 if it
// never can be (a river, a built hex, another's ice or volcano, a locked colour).
[[nodiscard]] int spades_needed(const Board& board, const State& state, Seat seat,
                                Hex hex) noexcept;
// What a ledger's `transform X` with no colour means: as near home as the spades in hand go.
[[nodiscard]] Terrain default_terrain(const Board& board, const State& state, Seat seat,
                                      Hex hex) noexcept;

[[nodiscard]] Holdings holdings(const State& state, Seat seat) noexcept;
// The colours of the wheel on which the player's next dwelling could stand, a bit each.
[[nodiscard]] unsigned dwelling_colors(const State& state, Seat seat) noexcept;
// The hexes that the open choice of a fan faction starts from or has passed over, the latest first.
[[nodiscard]] std::vector<Hex> errand_hexes(const State& state);

// From buildings, favor tiles and the bonus tile held.
[[nodiscard]] Goods income(const State& state, Seat seat) noexcept;
[[nodiscard]] int pass_vp(const State& state, Seat seat) noexcept;
[[nodiscard]] int priest_limit(const State& state, Seat seat) noexcept;
[[nodiscard]] int town_copies_left(const State& state, int town) noexcept;
[[nodiscard]] int favor_copies_left(const State& state, int favor) noexcept;

// The power that the player would gain by accepting an offer of `power`.
[[nodiscard]] int leech_gain(const State& state, Seat seat, int power) noexcept;
// The order of the next round, as far as passing has fixed it; kNobody from there on.
[[nodiscard]] PerSeat<Seat> pass_order(const State& state) noexcept;

// The scores if final scoring took place now.
[[nodiscard]] PerSeat<int> projected_scores(const Board& board, const State& state) noexcept;

// What an action asks of the player, before any conversion.
struct Price {
  Goods goods{};
  int tokens = 0;         // removed from the game
  int cult_steps = 0;     // the Acolytes'
  int vp = 0;             // the Firewalkers'
  int spades = 0;         // used on the hex
  int spades_bought = 0;  // the ledger's `dig n`; 1 for a volcano that is not yet readied
  int spades_lost = 0;    // free ones left over when a building goes down
  int spades_saved = 0;   // by the Architects' bridges
  bool transforms = false;
  bool jumps = false;
};
// `action` must be legal for `seat`, or be so but for its price.
[[nodiscard]] Price price(const Board& board, const State& state, Seat seat,
                          Action action) noexcept;

}  // namespace terra
