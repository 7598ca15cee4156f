// All that this folder's headers use from outside the engine; see rules/isa.hpp for why.
#pragma once

#include <cassert>
#include <memory>
#include <utility>

#include "board/maps.hpp"
#include "rules/engine/shared.hpp"
#include "search/memo.hpp"
#include "search/version1/network.hpp"

namespace terra {

[[nodiscard]] std::unique_ptr<Evaluator> make_learned_avx2(std::shared_ptr<const Network> network);

}  // namespace terra
