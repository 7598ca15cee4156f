#include "search/version1/inference.hpp"

namespace terra {

std::unique_ptr<Evaluator> make_learned(std::shared_ptr<const Network> network) {
#ifdef TM_HAS_AVX2_BUILD
  static const bool wide = use_avx2();
  if (wide) return make_learned_avx2(std::move(network));
#endif
  return std::make_unique<portable::Inference>(std::move(network));
}

}  // namespace terra
