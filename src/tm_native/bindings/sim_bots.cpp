// The built-in bots, playouts and simulated games in the `_sim` module.
#include <algorithm>
#include <bit>
#include <optional>
#include <string_view>
#include <utility>

#include "bindings/sim_support.hpp"
#include "rules/standings.hpp"
#include "search/bot.hpp"
#include "sim/match.hpp"
#include "sim/playouts.hpp"

namespace terra::python {
namespace {

constexpr std::size_t kBriefPlayouts = 1000;  // of `random`: a few hundredths of a second

// A row of numbers for each game, and one for each of its seats. simulation/outcomes.py names them.
constexpr std::size_t kGameNumbers = 4 + kRounds;
constexpr std::size_t kSeatNumbers = 3 + kVpSources;

struct Weights {
  std::shared_ptr<const Network> network;
};

struct Stop {
  std::atomic<bool> flag = false;
};

bool searches(const BotSpec& spec) noexcept {
  return spec.kind >= BotKind::kMcts && (spec.iterations != 0 || spec.milliseconds > 0);
}

const Game& unfinished_game_in(const py::capsule& capsule) {
  const Game& game = game_in(capsule);
  if (game.state.is_over()) throw std::invalid_argument("the game is over");
  return game;
}

Action choose(const BotSpec& spec, const py::capsule& capsule, std::uint64_t seed,
              std::uint64_t stream) {
  const Game& game = unfinished_game_in(capsule);
  std::atomic<bool> stop = false;
  Action action = 0;
  interruptibly(!searches(spec), stop, [&] {
    Rng rng(derive_seed(seed, stream));
    action = make_bot(spec)->choose(*game.board, game.state, game.payment, rng, &stop);
  });
  return action;
}

py::list analyze(const BotSpec& spec, const py::capsule& capsule, std::uint64_t seed) {
  const Game& game = unfinished_game_in(capsule);
  if (game.payment != Payment::kAuto) throw std::invalid_argument("analysis needs auto payment");
  std::atomic<bool> stop = false;
  std::vector<RankedAction> ranked;
  interruptibly(false, stop, [&] {
    Rng rng(derive_seed(seed, 0));
    ranked = make_bot(spec)->analyze(*game.board, game.state, rng, &stop);
  });
  py::list rows;
  for (const RankedAction& row : ranked) {
    rows.append(py::make_tuple(row.action, row.scores, row.visits));
  }
  return rows;
}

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
      return entrant.bot && searches(*entrant.bot);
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
  py::class_<Weights>(module, "Weights", py::module_local())
      .def(py::init([](const py::bytes& data) {
        const std::string_view bytes = data;
        return Weights{
            load_network({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()})};
      }));

  py::class_<BotSpec>(module, "Bot", py::module_local())
      .def(py::init([](int kind, int iterations, int milliseconds, const Weights* weights) {
        if (kind < 0 || kind > static_cast<int>(BotKind::kBest)) throw py::value_error("no bot");
        return BotSpec{static_cast<BotKind>(kind), iterations, milliseconds,
                       weights != nullptr ? weights->network : nullptr};
      }))
      .def("choose", choose)
      .def("analyze", analyze)
      .def("playouts", play_out);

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
