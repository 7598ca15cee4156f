#include "training/selfplay.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <limits>

#include "board/maps.hpp"
#include "search/glance.hpp"
#include "search/odds.hpp"
#include "search/search.hpp"
#include "training/samples.hpp"
#include "training/whims.hpp"

namespace terra {
namespace {

// In hundredths of a VP.
constexpr int kJitter = 35;      // on every choice
constexpr int kCuriosity = 150;  // on the promises that decide which actions are checked
constexpr int kHopeless = 450;   // an action that promises this much less is checked only by chance

// The merits become the targets of the policy, which must not learn to be cautious.
constexpr Tuning kTuning{.caution = 0};

// Of a hundred players, those with ambitions (see Whims): in a whole game, and in one that is for
// its ending.
constexpr unsigned kAmbitious = 40;
constexpr unsigned kAmbitiousForEnding = 55;

constexpr std::size_t kMostChecked = 5;
constexpr std::size_t kMostFavorites = 2;
constexpr int kLeastShare = 100;  // smaller ones are not stored

Deal draw_deal(Rng& rng) {
  const auto in_hundred = [&](unsigned cases) { return rng.below(100) < cases; };
  Deal deal{.seed = rng.next()};
  // In games with auto payment nobody can convert, and the values must hold there too.
  if (in_hundred(25)) deal.converts = 0;
  if (in_hundred(38)) return deal;
  if (in_hundred(65)) deal.map = static_cast<std::uint16_t>(rng.below(kMaps.size()));
  if (in_hundred(12)) deal.shuffle = static_cast<std::uint16_t>(1 + rng.below(UINT16_MAX));
  if (in_hundred(70)) deal.players = static_cast<std::uint16_t>(kMinPlayers + rng.below(4));
  if (in_hundred(72)) deal.options |= kIceFactions | kVolcanoFactions | kVariableFactions;
  if (in_hundred(5)) deal.variable_version = static_cast<std::uint16_t>(1 + rng.below(4));
  if (in_hundred(30)) deal.options |= kExtraFinalTile;
  if (in_hundred(50)) {
    const int older = in_hundred(5) ? kOlderFanBoards : 0;
    deal.options |=
        Rules{0, {}, {}, static_cast<std::uint16_t>(kFanFactions | older)}.all_options();
  } else if (in_hundred(35)) {
    deal.options |= kLandscapes;
  }
  if (in_hundred(15)) deal.options |= kBga;
  if (in_hundred(15)) deal.options |= kStartingVp2017;
  for (const Option option :
       {kVariableTurnOrder, kExtraTowns, kLandscapePrerequisites, kAnyBowlTokens}) {
    if (in_hundred(5)) deal.options ^= option;
  }
  return deal;
}

int noise(Rng& rng, int size) {
  return static_cast<int>(rng.below(static_cast<unsigned>(size))) +
         static_cast<int>(rng.below(static_cast<unsigned>(size)));
}

// The first round that is searched. Most games are only there to lead to an ending: it is the
// hardest part to judge, and the cheapest to search.
int draw_first_searched(Rng& rng) {
  const unsigned lot = rng.below(100);
  if (lot < 35) return 0;
  return lot < 50 ? kRounds - 1 : kRounds;
}

std::vector<std::unique_ptr<Judge>> judges(const SelfPlay& plan) {
  std::vector<std::unique_ptr<Judge>> one;
  one.push_back(make_judge(plan.weights));
  return one;
}

class Pupil {
 public:
  explicit Pupil(const SelfPlay& plan)
      : plan_(plan), search_(judges(plan), Objective::kWin, kTuning) {}

  void play(std::uint64_t seed, Harvest& harvest) {
    search_.forget();
    rng_ = Rng(seed);
    game_ = {draw_deal(rng_), {}, {}};
    board_ = &dealer_.board(game_.deal);
    state_ = new_game(*board_, game_.deal.setup());
    first_searched_ = plan_.iterations == 0 ? 0 : draw_first_searched(rng_);
    game_.deal.windfalls = static_cast<std::uint16_t>(rng_.below(2) == 0 ? 0 : first_searched_);
    const unsigned ambition = first_searched_ == 0 ? kAmbitious : kAmbitiousForEnding;
    for (Whims& whims : whims_) whims = plan_.explores ? Whims(rng_, ambition) : Whims();
    breadth_ = game_.deal.converts != 0 ? Breadth::kConverting : Breadth::kUsual;
    while (!state_.is_over()) game_.deal.play(*board_, state_, decide());
    append_game(game_, harvest.games.emplace_back());

    const Deal& deal = game_.deal;
    if (deal.map != 0 || deal.shuffle != 0 || deal.players != 4 || deal.options != kLeagueOptions ||
        deal.windfalls != 0) {
      return;
    }
    harvest.usual_seats += deal.players;
    for (int seat = 0; seat < deal.players; ++seat) harvest.usual_vp += state_.players[seat].vp;
  }

 private:
  [[nodiscard]] bool is_prelude() const { return state_.round < first_searched_; }

  Action decide() {
    const bool glances = plan_.iterations == 0 || is_prelude();
    if (glances) {
      glance_.propose(*board_, state_, breadth_, appraisals_);
    } else {
      search_.start(*board_, state_, breadth_, rng_.next());
      search_.appraise(appraisals_);
    }
    if (appraisals_.size() == 1) {
      search_.advance(appraisals_[0].action);
      return game_.decisions.emplace_back(SampledDecision{appraisals_[0].action}).action;
    }
    const bool is_drawn = state_.players[state_.current_player].faction == kNoFaction;
    const auto checked = std::span(appraisals_).first(order_by_interest(is_drawn));
    const Action drawn = checked.front().action;
    if (glances) {
      for (Appraisal& each : checked) glance_.check(*board_, state_, each);
      set_merits(appraisals_, Glance::kDoubt);
    } else {
      search(checked);
    }
    const Appraisal& played =
        is_drawn ? *std::ranges::find(appraisals_, drawn, &Appraisal::action) : explore();
    if (is_prelude()) return game_.decisions.emplace_back(SampledDecision{played.action}).action;
    note(played);
    search_.advance(played.action);
    return played.action;
  }

  void search(std::span<const Appraisal> checked) {
    for (const Appraisal& each : checked) {
      if (each.visits == 0) search_.run_on(each.action, {1});
    }
    search_.run(Budget{plan_.iterations}.share(is_major(state_) ? 100 : kTuning.minor_share));
    search_.appraise(appraisals_);
  }

  [[nodiscard]] int whim(Action action) const {
    return whims_[state_.current_player].liking(*board_, state_, action);
  }

  // Returns how many at the front are to be checked. The last of them is any one, so that the
  // policy's mistakes come to light.
  std::size_t order_by_interest(bool is_drawn) {
    const int size = is_drawn ? 100 * kVp : kCuriosity * (state_.round == 0 ? 2 : 1);
    for (Appraisal& each : appraisals_) each.merit = each.promise + noise(rng_, size);
    std::ranges::stable_sort(appraisals_, std::greater{}, &Appraisal::merit);
    std::size_t count = 1;
    while (count < std::min(kMostChecked, appraisals_.size()) &&
           appraisals_[count].merit > appraisals_[0].merit - kHopeless) {
      ++count;
    }
    count = add_favorites(count);
    if (count == appraisals_.size()) return count;
    const auto others = static_cast<unsigned>(appraisals_.size() - count);
    std::swap(appraisals_[count], appraisals_[count + rng_.below(others)]);
    if (is_drawn) std::swap(appraisals_[0], appraisals_[rng_.below(static_cast<unsigned>(count))]);
    return count + 1;
  }

  // What a whim prefers is checked beside the first `count`, not in their place: its cost can be
  // given back only if the best action is known.
  std::size_t add_favorites(std::size_t count) {
    for (Appraisal& each : appraisals_) each.merit += whim(each.action);
    const std::span all(appraisals_);
    const int bar = std::ranges::max(all.first(count), {}, &Appraisal::merit).merit;
    const std::size_t most = std::min(count + kMostFavorites, all.size());
    std::ranges::stable_sort(all.subspan(count), std::greater{}, &Appraisal::merit);
    while (count < most && all[count].merit > bar) ++count;
    return count;
  }

  const Appraisal& explore() {
    if (!plan_.explores) return most_merit(appraisals_);
    const bool slips = rng_.below(is_prelude() ? 6 : 16) == 0;
    const int size = state_.round == 0 ? 5 * kJitter : kJitter * (slips ? 8 : 1);
    const Appraisal* choice = nullptr;
    int best = std::numeric_limits<int>::min();
    for (const Appraisal& each : appraisals_) {
      const int liking = each.merit + whim(each.action) + noise(rng_, size);
      if (each.visits == 0 || liking <= best) continue;
      choice = &each;
      best = liking;
    }
    return *choice;
  }

  void note(const Appraisal& played) {
    const auto stored = [](int score) {
      return static_cast<std::uint16_t>(std::clamp<int>(score, 0, UINT16_MAX));
    };
    SampledDecision decision{played.action, 0, stored(most_merit(appraisals_).score),
                             stored(played.score)};
    const int top = std::ranges::max(appraisals_, {}, &Appraisal::merit).merit;
    std::int64_t total = 0;
    for (const Appraisal& each : appraisals_) total += odds_of(top - each.merit, kPromiseHalving);
    for (const Appraisal& each : appraisals_) {
      const auto share =
          std::int64_t{UINT16_MAX} * odds_of(top - each.merit, kPromiseHalving) / total;
      if (share < kLeastShare) continue;
      game_.shares.push_back({each.action, static_cast<std::uint16_t>(share)});
      ++decision.share_count;
    }
    game_.decisions.push_back(decision);
  }

  const SelfPlay& plan_;
  Search search_;
  Glance glance_{search_.judge()};
  Dealer dealer_;
  Rng rng_{0};
  const Board* board_ = nullptr;
  State state_;
  Breadth breadth_ = Breadth::kUsual;
  int first_searched_ = 0;
  PerSeat<Whims> whims_;
  std::vector<Appraisal> appraisals_;
  SampledGame game_;
};

}  // namespace

Harvest play_self(const SelfPlay& plan, int threads, const std::atomic<bool>& stop) {
  std::vector<Harvest> games(static_cast<std::size_t>(plan.games));
  ThreadPool(threads).run(games.size(), 2, [&](std::size_t begin, std::size_t end) {
    const auto pupil = std::make_unique<Pupil>(plan);
    for (std::size_t index = begin; index < end && !stop; ++index) {
      pupil->play(derive_seed(plan.seed, index), games[index]);
    }
  });
  Harvest all;
  for (Harvest& game : games) {
    std::ranges::move(game.games, std::back_inserter(all.games));
    all.usual_seats += game.usual_seats;
    all.usual_vp += game.usual_vp;
  }
  return all;
}

}  // namespace terra
