// A judge for an evaluation that has no policy: it weighs each action by playing it.
#pragma once

#include <memory>

#include "search/judge.hpp"

namespace terra {

[[nodiscard]] std::unique_ptr<Judge> make_lookahead(std::unique_ptr<Evaluator> evaluator);

}  // namespace terra
