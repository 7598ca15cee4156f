// All that this folder's headers use from outside the engine; see rules/isa.hpp for why.
#pragma once

#include <cassert>
#include <cstring>
#include <memory>
#include <numeric>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "board/maps.hpp"
#include "rules/engine/shared.hpp"
#include "search/appraisal.hpp"
#include "search/judge.hpp"
#include "search/memo.hpp"
#include "search/net/weights.hpp"
#include "search/odds.hpp"

namespace terra {

[[nodiscard]] std::unique_ptr<LearnedJudge> make_judge_avx2(
    std::shared_ptr<const net::Weights> weights);

}  // namespace terra
