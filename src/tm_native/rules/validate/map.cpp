// Checks of terrain, buildings, bridges and town marks.
#include <algorithm>
#include <functional>
#include <utility>

#include "rules/engine.hpp"
#include "rules/validate/check.hpp"

namespace terra::validation {
namespace {

using namespace portable;

void check_pieces(const Board& board, const State& state, Seat seat, Bitboard pieces) {
  const Check check("players", seat);
  const Player& player = state.players[seat];
  Bitboard landscape;
  if (player.landscape != kNoHex) {
    check(has_landscape_piece(state, player), "landscape",
          "the faction has none under these rules");
    const Bitboard ground =
        landscape_site(player) == LandscapeSite::kRiver ? board.river : board.land;
    check(
        player.landscape < kHexBits && ((ground & player.buildings) - pieces).has(player.landscape),
        "landscape",
        "needs a hex of its own: a river for the Coral Reef and the Floating Palace, else land");
    landscape = Bitboard::of(player.landscape);
  }
  check.hexes(board, player.buildings - pieces - landscape, "buildings", "holds no piece");
  for (int kind = 0; kind < kBuildings; ++kind) {
    const int most =
        kPieces[kind] + (kind == kDwelling ? bounds_of(state, player).more_dwellings : 0);
    if (count_of(state, player, kind) <= most) continue;
    check(false, "buildings",
          "a faction has " + std::to_string(most) + " " + std::string(kBuildingNames[kind]) +
              ", not " + std::to_string(count_of(state, player, kind)));
  }
}

void check_bridges(const Board& board, const State& state) {
  std::array<Bitboard, 3> taken;
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    const Check check("players", seat);
    const Player& player = state.players[seat];
    const Bitboard tower = ask<&Abilities::land_bridge_ends>(player.faction, Bitboard{}, player);
    std::pair<Hex, Hex> last;
    for (const auto [upper, lower] : player.bridges) {
      check(last <= std::pair(upper, lower), "bridges", "must be in reading order");
      last = {upper, lower};
      if (upper == kNoHex && lower == kNoHex) continue;
      const auto span =
          std::ranges::find(kBridgeSpans, unsigned{lower} - upper) - kBridgeSpans.begin();
      const bool by_tower = (tower & (Bitboard::of(upper) | Bitboard::of(lower))).any();
      check(span < 3 && is_land(board, upper) &&
                (by_tower ? tower_sites(board, state, static_cast<int>(span))
                          : board.bridge_sites[span])
                    .has(upper),
            "bridges", "has one that is not on a bridge site");
      check(!taken[span].has(upper), "bridges", "a site holds one bridge");
      taken[span] |= Bitboard::of(upper);
    }
  }
}

// The union of sets that must not overlap.
template <typename Sets, typename Get = std::identity>
Bitboard disjoint_union(const Board& board, const Sets& sets, std::string_view field,
                        std::string_view cause, Get get = {}) {
  Bitboard all;
  for (const auto& set : sets) {
    Check().hexes(board, all & std::invoke(get, set), field, cause);
    all |= std::invoke(get, set);
  }
  return all;
}

}  // namespace

void check_map(const Board& board, const State& state) {
  const Check check;
  const Bitboard land = disjoint_union(board, state.terrain, "terrain", "has two terrains");
  check.hexes(board, land - board.land, "terrain", "is not land");
  check.hexes(board, board.land - land, "terrain", "has none");
  const Bitboard pieces = disjoint_union(board, state.buildings, "buildings", "holds two");
  const Bitboard owned =
      disjoint_union(board, state.players, "buildings", "has two owners", &Player::buildings);
  Bitboard ground = board.land;
  Bitboard token_sites;
  for (const Player& player : state.players) {
    if (bounds_of(state, player).builds_on_rivers)
      ground |= board.river & player.buildings & state.buildings[kDwelling];
    if (bends<&Abilities::conduits>(player.faction)) token_sites = board.river;
  }
  check.hexes(board, pieces - ground, "buildings", "is not land");
  check.hexes(board, state.river_tokens - token_sites, "river_tokens",
              "is not a river hex, or no faction here has such tokens");
  check.hexes(board, pieces - owned, "buildings", "has no owner");
  Bitboard town_sites = owned;
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    check_pieces(board, state, seat, pieces);
    const Player& player = state.players[seat];
    if (bends<&Abilities::river_links>(player.faction)) town_sites |= board.river;
  }
  check.hexes(board, state.town_marks - town_sites, "town_marks",
              "is neither a building nor the river hex of a mermaids' town");
  check_bridges(board, state);
}

}  // namespace terra::validation
