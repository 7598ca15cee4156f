#include "search/appraisal.hpp"

#include <algorithm>
#include <utility>

#include "search/odds.hpp"

namespace terra {

void set_merits(std::span<Appraisal> appraisals, int doubt, int caution) noexcept {
  int best = INT32_MIN;
  for (const Appraisal& each : appraisals) {
    if (each.visits != 0) best = std::max(best, each.promise);
  }
  // The two scales are aligned on the likely actions, since the policy is vague about the others.
  std::int64_t offsets = 0;
  std::int64_t weights = 0;
  for (const Appraisal& each : appraisals) {
    if (each.visits == 0) continue;
    const std::int64_t weight = odds_of(best - each.promise, 2 * kPromiseHalving);
    offsets += weight * (each.utility - each.promise);
    weights += weight;
  }
  for (Appraisal& each : appraisals) {
    each.merit = each.promise;
    if (each.visits == 0) continue;
    const std::int64_t surprise = each.utility - each.promise - offsets / weights;
    const std::int64_t trust = std::int64_t{10} * each.visits;
    if (each.is_exact) {
      each.merit += static_cast<int>(surprise);
    } else {
      each.merit += static_cast<int>(surprise * trust / (trust + doubt)) -
                    16 * caution / root_of(256LL * each.visits);
    }
  }
}

const Appraisal& most_merit(std::span<const Appraisal> appraisals) noexcept {
  return *std::ranges::max_element(appraisals, {}, [](const Appraisal& each) {
    return std::pair(each.visits != 0, each.merit);
  });
}

}  // namespace terra
