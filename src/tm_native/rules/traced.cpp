// The engine once more, reporting all that happens.
#define TM_ISA traced
#define TM_TRACING
#include "rules/engine/kernel.hpp"

namespace terra {

void apply_traced(const Board& board, State& state, Payment payment, Action action, Log& log) {
  traced::kernel_apply(board, state, payment, action, &log);
}

void settle_traced(const Board& board, State& state, Payment payment, Log& log) {
  Play play{board, state, &log, payment == Payment::kAuto};
  traced::settle_game(play);
}

}  // namespace terra
