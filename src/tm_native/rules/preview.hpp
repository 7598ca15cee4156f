// What an action would do for the player who takes it.
#pragma once

#include <array>
#include <vector>

#include "rules/game.hpp"
#include "rules/queries.hpp"

namespace terra {

struct Preview {
  Goods cost, gain;  // once any conversions are made; without the choices that it opens
  int vp = 0;
  std::array<int, kCults> cults{};
  int spades = 0;  // used
  int tokens = 0;
  std::vector<Action> conversions;  // that auto payment makes first
  std::vector<Event> offers;
  Goods income;                   // the change
  std::vector<Decision> choices;  // that it opens for the player, one entry for each thing to place
};

// `action` must be legal. What it sets off, such as the next round's income, is left out.
[[nodiscard]] Preview preview(const Game& game, Action action);

}  // namespace terra
