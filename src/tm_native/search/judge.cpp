#include "search/net/inference.hpp"

namespace terra {

std::unique_ptr<LearnedJudge> make_judge(std::shared_ptr<const net::Weights> weights) {
#ifdef TM_HAS_AVX2_BUILD
  static const bool wide = use_avx2();
  if (wide) return make_judge_avx2(std::move(weights));
#endif
  return std::make_unique<portable::NetworkJudge>(std::move(weights));
}

}  // namespace terra
