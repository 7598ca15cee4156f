#include "search/analysis.hpp"

#include <algorithm>
#include <utility>

#include "search/glance.hpp"

namespace terra {

std::vector<RankedAction> rank_by_search(Search& search, const Question& question,
                                         const Budget& budget) {
  std::vector<Appraisal> all;
  search.appraise(all);
  for (const Appraisal& each : all) search.run_on(each.action, {1});
  search.run(budget.share(50));
  search.appraise(all);
  std::ranges::stable_sort(all, std::greater{}, &Appraisal::merit);

  std::vector<Action> searched(question.actions.begin(), question.actions.end());
  for (int i = 0; i < question.top && i < std::ssize(all); ++i) searched.push_back(all[i].action);
  const auto is_searched = [&](const Appraisal& each) {
    return std::ranges::count(searched, each.action) != 0;
  };
  const auto count = static_cast<int>(std::ranges::count_if(all, is_searched));
  const int most = std::ranges::max(all, {}, &Appraisal::visits).visits;
  for (const Appraisal& each : all) {
    if (!is_searched(each)) continue;
    Budget share = budget.share(budget.is_timed() ? std::max(50 / count, 1) : 50);
    if (!budget.is_timed()) share.iterations += most - each.visits;
    search.run_on(each.action, share);
  }

  search.appraise(all);
  std::ranges::stable_sort(all, std::greater{}, [&](const Appraisal& each) {
    return is_searched(each) ? std::pair(1, each.utility) : std::pair(0, each.merit);
  });
  std::vector<RankedAction> ranked;
  ranked.reserve(all.size());
  for (const Appraisal& each : all) {
    const Tree& tree = search.tree();
    ranked.push_back({each.action, tree.forecast(each.action), each.visits, is_searched(each),
                      tree.continuation(each.action)});
  }
  return ranked;
}

std::vector<RankedAction> rank_at_a_glance(Search& search, const Board& board, const State& state) {
  std::vector<Appraisal> all;
  search.appraise(all);
  Judge& judge = search.judge();
  Glance glance(judge);
  std::vector<RankedAction> ranked;
  for (const Appraisal& each : all) {
    RankedAction& entry = ranked.emplace_back(RankedAction{each.action});
    const State end = glance.finish_turn(board, state, each.action, &entry.continuation);
    judge.look(board, end);
    entry.forecast = judge.forecast();
  }
  std::ranges::stable_sort(ranked, std::greater{}, [&](const RankedAction& entry) {
    return entry.forecast.scores[state.current_player];
  });
  return ranked;
}

}  // namespace terra
