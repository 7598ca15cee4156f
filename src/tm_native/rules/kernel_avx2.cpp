// The engine once more, for x86-64 processors with AVX2 and BMI2.
#define TM_ISA avx2
#include "rules/engine/shared.hpp"

#ifdef TM_HAS_AVX2_BUILD
#define TM_BUILDING_AVX2 1
TM_BEGIN_AVX2
#include "rules/engine/kernel.hpp"
TM_END_AVX2

const terra::Kernel terra::kAvx2Kernel = terra::avx2::kKernel;
#endif
