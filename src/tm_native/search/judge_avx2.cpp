// The judge once more, for x86-64 processors with AVX2 and BMI2.
#define TM_ISA avx2
#include "search/net/shared.hpp"

#ifdef TM_HAS_AVX2_BUILD
#define TM_BUILDING_AVX2 1
TM_BEGIN_AVX2
#include "search/net/inference.hpp"
TM_END_AVX2

std::unique_ptr<terra::LearnedJudge> terra::make_judge_avx2(
    std::shared_ptr<const net::Weights> weights) {
  return std::make_unique<avx2::NetworkJudge>(std::move(weights));
}
#endif
