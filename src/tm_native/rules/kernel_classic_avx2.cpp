// The AVX2 engine for the base game, which pays for no expansion and no leniency.
#define TM_ISA classic
#define TM_CLASSIC
#include "rules/engine/shared.hpp"

#ifdef TM_HAS_AVX2_BUILD
#define TM_BUILDING_AVX2 1
TM_BEGIN_AVX2
#include "rules/engine/kernel.hpp"
TM_END_AVX2

const terra::Kernel terra::kClassicKernel = terra::classic::kKernel;
#endif
