// Callgrind's client requests, for bench/hot_calls.py to make through ctypes.
#include <valgrind/callgrind.h>

extern "C" void start_counting() {
  CALLGRIND_START_INSTRUMENTATION;
  CALLGRIND_ZERO_STATS;
}

extern "C" void dump_counts(const char* label) { CALLGRIND_DUMP_STATS_AT(label); }
