// Plays random games with no Python, and prints each game's first round tile and its scores.
#include <cstdint>
#include <iostream>

#include "board/maps.hpp"
#include "rules/game.hpp"

int main() {
  const terra::Board board = terra::built_in_board("original");
  const terra::Payment payment = terra::Payment::kAuto;
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const terra::Setup setup{
        .players = 2, .seed = seed, .factions = {terra::kWitches, terra::kNomads}};
    terra::State state = terra::new_game(board, setup);
    terra::Rng rng(seed);
    terra::Moves moves;
    while (!state.is_over()) {
      terra::legal_moves(board, state, payment, moves);
      terra::apply_unchecked(board, state, payment, terra::random_action(board, moves, rng));
    }
    std::cout << "seed " << seed << ", SCORE" << state.round_tiles[0] + 1 << ": witches "
              << state.players[0].vp << ", nomads " << state.players[1].vp << '\n';
  }
}
