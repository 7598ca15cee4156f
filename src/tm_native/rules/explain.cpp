#include <string>

#include "rules/game.hpp"

namespace terra {

std::string explain(const Board& /*board*/, const State& /*state*/, Payment /*payment*/, Seat seat,
                    int action) {
  return "action " + std::to_string(action) + " is not legal for seat " + std::to_string(seat);
}

}  // namespace terra
