// The learned evaluation once more, for x86-64 processors with AVX2 and BMI2.
#define TM_ISA avx2
#include "search/version1/shared.hpp"

#ifdef TM_HAS_AVX2_BUILD
#define TM_BUILDING_AVX2 1
TM_BEGIN_AVX2
#include "search/version1/inference.hpp"
TM_END_AVX2

std::unique_ptr<terra::Evaluator> terra::make_learned_avx2(std::shared_ptr<const Network> network) {
  return std::make_unique<avx2::Inference>(std::move(network));
}
#endif
