// The built-in bots, playouts and simulated games in the `_sim` module.
#include <algorithm>
#include <bit>
#include <mutex>
#include <optional>
#include <string_view>
#include <utility>

#include "bindings/sim_support.hpp"
#include "rules/standings.hpp"
#include "search/bidding.hpp"
#include "sim/match.hpp"
#include "sim/playouts.hpp"

namespace terra::python {
namespace {

constexpr std::size_t kBriefPlayouts = 1000;  // of `random`: a few hundredths of a second

// A row of numbers for each game, and one for each of its seats. simulation/outcomes.py names them.
constexpr std::size_t kGameNumbers = 4 + kRounds;
constexpr std::size_t kSeatNumbers = 3 + kVpSources;

struct Stop {
  std::atomic<bool> flag = false;
};

const Game& unfinished_game_in(const py::capsule& capsule) {
  const Game& game = game_in(capsule);
  if (game.state.is_over()) throw std::invalid_argument("the game is over");
  return game;
}

// A bot that keeps its tree from call to call, for any number of Python threads.
class Thinker {
 public:
  explicit Thinker(const BotSpec& spec) : searches_(spec.searches()), bot_(make_bot(spec)) {}

  Action choose(const py::capsule& capsule, std::uint64_t seed, std::uint64_t stream) {
    const Game game = unfinished_game_in(capsule);
    std::atomic<bool> stop = false;
    Action action = 0;
    interruptibly(!searches_, stop, [&] {
      const std::lock_guard lock(mutex_);
      Rng rng(derive_seed(seed, stream));
      action = bot_->choose(*game.board, game.state, game.payment, rng, &stop);
      if (stop) bot_->forget();
    });
    return action;
  }

 private:
  bool searches_;
  std::unique_ptr<Bot> bot_;
  std::mutex mutex_;
};

py::tuple numbers_of(const Forecast& forecast, std::size_t players) {
  py::tuple scores(players);
  py::tuple wins(players);
  for (std::size_t seat = 0; seat < players; ++seat) {
    scores[seat] = static_cast<double>(forecast.scores[seat]) / kVp;
    wins[seat] = static_cast<double>(forecast.wins[seat]) / kCertain;
  }
  return py::make_tuple(scores, wins);
}

py::list analyze(const BotSpec& spec, const py::capsule& capsule, int top,
                 const std::vector<Action>& actions, std::uint64_t seed) {
  const Game game = unfinished_game_in(capsule);
  if (game.payment != Payment::kAuto) throw std::invalid_argument("analysis needs auto payment");
  Moves moves;
  legal_moves(*game.board, game.state, game.payment, moves);
  for (const Action action : actions) {
    if (!moves.contains(*game.board, action)) throw std::invalid_argument("an action is illegal");
  }
  std::atomic<bool> stop = false;
  std::vector<RankedAction> ranked;
  interruptibly(false, stop, [&] {
    Rng rng(derive_seed(seed, 0));
    ranked = make_bot(spec)->analyze(*game.board, game.state, {top, actions}, rng, &stop);
  });
  py::list rows;
  for (const RankedAction& row : ranked) {
    rows.append(py::make_tuple(row.action, numbers_of(row.forecast, game.state.player_count),
                               row.visits, row.is_searched, row.continuation));
  }
  return rows;
}

py::tuple foresee(const BotSpec& spec, const py::capsule& capsule, Seat seat, int percent,
                  std::uint64_t seed) {
  const Game game = game_in(capsule);
  if (game.payment != Payment::kAuto) throw std::invalid_argument("analysis needs auto payment");
  if (seat >= game.state.player_count) throw std::invalid_argument("there is no such seat");
  std::atomic<bool> stop = false;
  Prospect prospect;
  interruptibly(false, stop, [&] {
    Rng rng(derive_seed(seed, 0));
    prospect = make_bot(spec)->foresee(*game.board, game.state, seat, percent, rng, &stop);
  });
  return py::make_tuple(numbers_of(prospect.forecast, game.state.player_count),
                        static_cast<double>(prospect.utility) / kVp);
}

py::tuple trial(const BotSpec& spec, const py::capsule& capsule, std::uint64_t seed) {
  const Game game = game_in(capsule);
  if (game.payment != Payment::kAuto) throw std::invalid_argument("a trial needs auto payment");
  std::atomic<bool> stop = false;
  Trial played;
  interruptibly(false, stop,
                [&] { played = play_trial(*game.board, game.state, spec, seed, &stop); });
  return py::make_tuple(played.scores, played.dwellings);
}

// In hundredths of a VP, and the games that they rest on.
py::tuple worths(const BotSpec& spec, const py::capsule& capsule, int least_trials, int threads) {
  const Game game = game_in(capsule);
  if (game.state.phase != Phase::kAuction) throw std::invalid_argument("nobody is to bid");
  const int trials = std::max(trials_of(spec), least_trials);
  std::atomic<bool> stop = false;
  PerSeat<int> found{};
  interruptibly(false, stop, [&] {
    found = worths_of_lots(*game.board, game.state, spec, *judge_for(spec), trials, threads, &stop);
  });
  return py::make_tuple(found, trials);
}

// Keeps one judge, which is quick on near positions. It never leaves the thread that made it.
class Forecaster {
 public:
  explicit Forecaster(const Brain& brain) : brain_(brain), judge_(brain.judge()) {}

  py::tuple evaluate(const py::capsule& capsule) {
    const Game& game = game_in(capsule);
    return numbers_of(forecast_of(*game.board, game.state, *judge_), game.state.player_count);
  }

  // For the embedding table, which takes the judge over.
  [[nodiscard]] py::capsule new_judge() const {
    return py::capsule(brain_.judge().release(), "terramystica.Judge");
  }

 private:
  Brain brain_;
  std::unique_ptr<Judge> judge_;
};

Array<std::int32_t> play_out(const BotSpec& spec, const py::capsule& capsule, std::size_t count,
                             std::uint64_t seed, int threads) {
  const Game& game = game_in(capsule);
  auto scores = new_array<std::int32_t>({count, game.state.player_count});
  std::atomic<bool> stop = false;
  interruptibly(spec.kind == BotKind::kRandom && count <= kBriefPlayouts, stop,
                [&, scores = cells(scores)] {
                  playouts(*game.board, game.state, spec, seed, threads, scores, stop);
                });
  return scores;
}

Array<std::uint64_t> game_seeds(std::uint64_t run, const Array<std::int64_t>& indices) {
  auto seeds = new_array<std::uint64_t>({static_cast<std::size_t>(indices.size())});
  std::transform(indices.data(), indices.data() + indices.size(), seeds.mutable_data(),
                 [&](std::int64_t index) { return game_seed(run, index); });
  return seeds;
}

// The games of a shard, played in order. It never leaves the thread that made it.
class Series {
 public:
  Series(py::capsule board, const std::vector<py::dict>& setups,
         const std::optional<py::capsule>& position, bool random_picks,
         const std::vector<std::pair<std::optional<BotSpec>, bool>>& entrants,
         const Array<std::uint64_t>& seeds, const Array<std::uint8_t>& lineups, bool logged)
      : board_(std::move(board)),
        table_(make_table(board_in(board_), setups, position, random_picks, entrants)),
        players_(position ? game_in(*position).state.player_count : table_.setups.at(0).players),
        seeds_(copy_of(seeds)),
        lineups_(copy_of(lineups)),
        match_(table_, logged) {
    if (lineups_.size() != seeds_.size() * players_ ||
        std::ranges::any_of(lineups_, [&](std::size_t i) { return i >= entrants.size(); })) {
      throw std::invalid_argument("the line-ups do not fit the games");
    }
    games_.reserve(seeds_.size() * kGameNumbers);
    seats_.reserve(lineups_.size() * kSeatNumbers);
  }

  // Plays all that are left. The entrants must be built-in.
  void play_all(Stop& stop) {
    interruptibly(false, stop.flag, [&] {
      while (finished() < seeds_.size()) {
        start();
        match_.advance(stop.flag);
        if (stop.flag || !match_.state().is_over()) return;
        finish();
      }
    });
  }

  void start() {
    if (finished() == seeds_.size()) throw std::out_of_range("no game is left");
    Lineup lineup{};
    std::copy_n(&lineups_[finished() * players_], players_, lineup.begin());
    match_.start(seeds_[finished()], lineup);
  }

  // Returns the seat whose bot the caller must ask, or -1.
  int advance(Stop& stop) {
    const bool brief = std::ranges::none_of(table_.entrants, [](const Entrant& entrant) {
      return entrant.bot && entrant.bot->searches();
    });
    interruptibly(brief, stop.flag, [&] { match_.advance(stop.flag); });
    return stop.flag || match_.state().is_over() ? -1 : match_.state().current_player;
  }

  void finish() {
    const State& state = match_.state();
    const std::span players(state.players.data(), players_);
    const auto measure = [&](const Player& player) {
      return standing(player.vp, state.forfeited, static_cast<int>(&player - players.data()));
    };
    std::uint32_t bonus_tiles = state.bonus_supply;
    for (const Player& player : players) {
      if (player.bonus != kNoBonus) bonus_tiles |= 1U << player.bonus;
      const auto ahead = std::ranges::count_if(
          players, [&](const Player& other) { return measure(other) > measure(player); });
      seats_.insert(seats_.end(),
                    {player.faction, static_cast<std::int16_t>(ahead + 1), player.vp});
      seats_.insert(seats_.end(), player.vp_by_source.begin(), player.vp_by_source.end());
    }
    games_.insert(games_.end(), {static_cast<std::int32_t>(match_.tally().turns),
                                 static_cast<std::int32_t>(match_.tally().decisions),
                                 static_cast<std::int32_t>(bonus_tiles),
                                 static_cast<std::int32_t>(state.final_tile)});
    games_.insert(games_.end(), state.round_tiles.begin(), state.round_tiles.end());
  }

  [[nodiscard]] py::tuple outcomes() const {
    auto games = new_array<std::int32_t>({finished(), kGameNumbers});
    auto seats = new_array<std::int16_t>({finished(), players_, kSeatNumbers});
    std::ranges::copy(games_, games.mutable_data());
    std::ranges::copy(seats_, seats.mutable_data());
    return py::make_tuple(games, seats);
  }

  // The seat and the action of each, from the one at `first` on.
  [[nodiscard]] py::list disclosed(std::size_t first) const {
    py::list moves;
    const auto steps = match_.disclosed();
    for (const Step& step : steps.subspan(std::min(first, steps.size()))) {
      moves.append(py::make_tuple(step.seat, step.action));
    }
    return moves;
  }

  [[nodiscard]] Match& match() noexcept { return match_; }

 private:
  static Table make_table(const Board& board, const std::vector<py::dict>& setups,
                          const std::optional<py::capsule>& position, bool random_picks,
                          const std::vector<std::pair<std::optional<BotSpec>, bool>>& entrants) {
    Table table{.board = &board, .random_picks = random_picks};
    for (const py::dict& fields : setups) table.setups.push_back(setup_from(fields));
    if (position) table.position = game_in(*position).state;
    for (const auto& [bot, auto_payment] : entrants) {
      table.entrants.push_back({bot, auto_payment ? Payment::kAuto : Payment::kExact});
    }
    return table;
  }

  [[nodiscard]] std::size_t finished() const noexcept { return games_.size() / kGameNumbers; }

  py::capsule board_;
  Table table_;
  std::size_t players_;
  std::vector<std::uint64_t> seeds_;
  std::vector<std::uint8_t> lineups_;
  Match match_;
  std::vector<std::int32_t> games_;
  std::vector<std::int16_t> seats_;
};

}  // namespace

void bind_bots(py::module_& module) {
  py::class_<Brain>(module, "Weights", py::module_local()).def(py::init([](const py::bytes& data) {
    return load_brain(span_of(data));
  }));

  py::class_<BotSpec>(module, "Bot", py::module_local())
      .def(py::init([](int kind, int iterations, int milliseconds, const Brain* weights,
                       bool for_score, int threads) {
        if (kind < 0 || kind > static_cast<int>(BotKind::kFast)) throw py::value_error("no bot");
        return BotSpec{static_cast<BotKind>(kind),
                       iterations,
                       milliseconds,
                       weights != nullptr ? *weights : Brain{},
                       for_score ? Objective::kScore : Objective::kWin,
                       std::max(threads, 1)};
      }))
      .def("analyze", analyze)
      .def("foresee", foresee)
      .def("trial", trial)
      .def("worths", worths)
      .def("playouts", play_out);

  py::class_<Thinker>(module, "Thinker", py::module_local())
      .def(py::init<const BotSpec&>())
      .def("choose", &Thinker::choose);

  py::class_<Forecaster>(module, "Forecaster", py::module_local())
      .def(py::init<const Brain&>())
      .def("evaluate", &Forecaster::evaluate)
      .def("new_judge", &Forecaster::new_judge);

  py::class_<Stop>(module, "Stop", py::module_local())
      .def(py::init<>())
      .def("set", [](Stop& stop) { stop.flag = true; })
      .def("is_set", [](const Stop& stop) { return stop.flag.load(); });

  module.def("derive_seed", derive_seed);
  module.def("game_seeds", game_seeds);

  py::class_<Series>(module, "Series", py::module_local())
      .def(py::init<py::capsule, const std::vector<py::dict>&, const std::optional<py::capsule>&,
                    bool, const std::vector<std::pair<std::optional<BotSpec>, bool>>&,
                    const Array<std::uint64_t>&, const Array<std::uint8_t>&, bool>())
      .def("play_all", &Series::play_all)
      .def("start", &Series::start)
      .def("advance", &Series::advance)
      .def("apply", [](Series& series, int action) { return series.match().apply(action); })
      .def("forfeit", [](Series& series, Seat seat) { return series.match().forfeit(seat); })
      .def("played", [](Series& series) { return series.match().played().size(); })
      .def("disclosed", &Series::disclosed)
      .def("finish", &Series::finish)
      .def("outcomes", &Series::outcomes)
      .def("state", [](Series& series) { return bytes_of<State>({&series.match().state(), 1}); })
      .def("steps", [](Series& series) { return bytes_of<Step>(series.match().log().steps); });
}

}  // namespace terra::python
