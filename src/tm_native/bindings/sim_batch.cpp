// The `_sim` module, and its batches. The facade checks types and shapes.
#include "bindings/sim_batch.hpp"

#include <mutex>
#include <optional>
#include <string>

#include "bindings/sim_inputs.hpp"
#include "rules/isa.hpp"

namespace terra::python {
namespace {

// A read-only array over memory that `owner` keeps alive.
py::array view(const py::object& owner, const char* type, const void* data,
               const std::vector<std::size_t>& shape) {
  py::array array(py::dtype(type), shape, data, owner);
  array.attr("setflags")(false);
  return array;
}

Reward reward_named(const std::string& name) {
  if (name == "win") return Reward::kWin;
  if (name == "rank") return Reward::kRank;
  if (name == "score") return Reward::kScore;
  if (name == "vp") return Reward::kVp;
  throw std::invalid_argument("unknown reward: choose from win, rank, score, vp");
}

std::vector<float> rewards(const std::string& kind, const std::vector<std::int16_t>& before,
                           const std::vector<std::int16_t>& after, bool is_over,
                           unsigned forfeited) {
  if (before.size() != after.size()) throw py::value_error("the scores differ in length");
  std::vector<float> paid(after.size());
  write_rewards(reward_named(kind), before, after, is_over, forfeited, paid);
  return paid;
}

std::unique_ptr<SharedBatch> new_batch(const py::capsule& capsule, const py::dict& fields,
                                       std::uint64_t seed, std::size_t size, bool auto_payment,
                                       const std::string& reward, bool auto_reset, int threads) {
  const Board& board = board_in(capsule);
  Setup setup = setup_from(fields);
  setup.seed = seed;
  const Batch::Options options{auto_payment ? Payment::kAuto : Payment::kExact,
                               reward_named(reward), auto_reset, threads};
  auto shared = std::make_unique<SharedBatch>();
  std::atomic<bool> stop = false;
  interruptibly(false, stop, [&] { shared->batch.emplace(board, setup, size, options, stop); });
  return shared;
}

py::tuple results(const py::object& self) {
  const Batch& batch = self.cast<SharedBatch&>().get();
  return py::make_tuple(view(self, "int8", batch.current_players(), {batch.size()}),
                        view(self, "bool", batch.ended(), {batch.size()}),
                        view(self, "int16", batch.scores(), {batch.size(), batch.players()}),
                        view(self, "float32", batch.rewards(), {batch.size(), batch.players()}));
}

py::array masks(const py::object& self) {
  auto& shared = self.cast<SharedBatch&>();
  const std::uint8_t* data = nullptr;
  shared.use([&](Batch& batch) { data = batch.masks(); });
  return view(self, "bool", data, {shared.get().size(), kNumActions});
}

py::tuple observations(const py::object& self, int version) {
  const Form form = form_of(false, version);
  auto& shared = self.cast<SharedBatch&>();
  const Observations* kept = nullptr;
  shared.use([&](Batch& batch) { kept = &batch.observations(form); });
  const std::size_t games = shared.get().size();
  const auto planes = static_cast<std::size_t>(observation_layout(form).plane_count);
  const auto numbers = static_cast<std::size_t>(observation_layout(form).vector_size);
  return py::make_tuple(view(self, "uint8", kept->planes(), {games, planes, kRows, kColumns}),
                        view(self, "int16", kept->vectors(), {games, numbers}));
}

void observe_batch(SharedBatch& shared, const std::optional<Numbers>& given,
                   const std::optional<Numbers>& indices, const Target& target) {
  const Selection seats(given);
  const Selection selection(indices);
  const ObservationArrays arrays =
      arrays_of(target, shared.rows(selection.get()), static_cast<int>(shared.get().players()));
  shared.use([&](Batch& batch) { batch.observe(seats.get(), selection.get(), arrays); });
}

py::tuple legal_actions(SharedBatch& shared, const std::optional<Numbers>& indices) {
  const Selection selection(indices);
  ActionLists lists;
  shared.use([&](Batch& batch) { lists = batch.legal_actions(selection.get()); });
  return to_python(std::move(lists));
}

template <typename T>
Numbers sample(SharedBatch& shared, const Array<T>& given, double temperature,
               const std::optional<Numbers>& indices) {
  const Selection selection(indices);
  const std::span logits(given.data(), static_cast<std::size_t>(given.size()));
  const bool dense = given.ndim() == 2;
  auto actions = new_array<std::int64_t>({shared.rows(selection.get())});
  shared.use([&, actions = cells(actions)](Batch& batch) {
    batch.sample(logits, dense, temperature, selection.get(), actions);
  });
  return actions;
}

Numbers choose_in_batch(SharedBatch& shared, const BotSpec& spec,
                        const std::optional<Numbers>& indices) {
  const Selection selection(indices);
  const Indices chosen = selection.get();
  auto actions = new_array<std::int64_t>({shared.rows(chosen)});
  std::atomic<bool> stop = false;
  interruptibly(spec.kind == BotKind::kRandom, stop, [&, actions = cells(actions)] {
    const std::lock_guard lock(shared.mutex);
    shared.get().choose(spec, chosen, actions, stop);
  });
  return actions;
}

py::tuple evaluate_batch(SharedBatch& shared, const Brain& brain,
                         const std::optional<Numbers>& indices) {
  const Selection selection(indices);
  std::vector<Forecast> forecasts;
  std::size_t players = 0;
  shared.use([&](Batch& batch) {
    forecasts = batch.evaluate(brain, selection.get());
    players = batch.players();
  });
  auto scores = new_array<float>({forecasts.size(), players});
  auto wins = new_array<float>({forecasts.size(), players});
  for (std::size_t cell = 0; cell < forecasts.size() * players; ++cell) {
    const Forecast& forecast = forecasts[cell / players];
    cells(scores)[cell] = static_cast<float>(forecast.scores[cell % players]) / kVp;
    cells(wins)[cell] = static_cast<float>(forecast.wins[cell % players]) / kCertain;
  }
  return py::make_tuple(scores, wins);
}

py::tuple get_game(SharedBatch& shared, std::int64_t index) {
  State state;
  std::uint64_t seed = 0;
  shared.use([&](const Batch& batch) {
    state = batch.state(index);
    seed = batch.seed(index);
  });
  return py::make_tuple(bytes_of<State>({&state, 1}), seed);
}

}  // namespace

Setup setup_from(const py::dict& fields) {
  const auto numbers = [&](const char* name) { return fields[name].cast<std::vector<int>>(); };
  Setup setup;
  setup.players = fields["players"].cast<int>();
  setup.rules.set_all_options(fields["options"].cast<std::uint64_t>());
  setup.rules.auction = static_cast<Auction>(fields["auction"].cast<int>());
  setup.rules.variable_version = fields["variable_version"].cast<std::uint8_t>();
  for (const int faction : numbers("factions")) {
    setup.factions.push_back(static_cast<Faction>(faction));
  }
  setup.round_tiles = numbers("round_tiles");
  setup.bonus_tiles = numbers("bonus_tiles");
  setup.final_tile = static_cast<FinalTile>(fields["final_tile"].cast<int>());
  setup.starting_vp = numbers("starting_vp");
  return setup;
}

void bind_batch(py::module_& module) {
  module.def("rewards", rewards);

  py::class_<SharedBatch>(module, "Batch", py::module_local())
      .def(py::init(&new_batch))
      .def("results", results)
      .def("masks", masks)
      .def("observations", observations)
      .def("observe", observe_batch)
      .def("legal_actions", legal_actions)
      .def("sample", sample<float>)
      .def("sample", sample<double>)
      .def("choose", choose_in_batch)
      .def("evaluate", evaluate_batch)
      .def("get", get_game)
      .def("set",
           [](SharedBatch& shared, std::int64_t index, const py::capsule& capsule,
              std::uint64_t seed) {
             const Game& game = game_in(capsule);
             shared.use([&](Batch& batch) { batch.set(index, *game.board, game.state, seed); });
           })
      .def("reset",
           [](SharedBatch& shared, const std::optional<Numbers>& indices,
              std::optional<std::uint64_t> seed) {
             const Selection selection(indices);
             shared.use([&](Batch& batch) { batch.reset(selection.get(), seed); });
           })
      .def("step",
           [](SharedBatch& shared, const Numbers& given, const std::optional<Numbers>& indices) {
             const auto actions = copy_of(given);
             const Selection selection(indices);
             shared.use([&](Batch& batch) { batch.step(actions, selection.get()); });
           })
      .def("copy_slots", [](SharedBatch& shared, const Numbers& from, const Numbers& to) {
        const auto sources = copy_of(from);
        const auto targets = copy_of(to);
        shared.use([&](Batch& batch) { batch.copy_slots(sources, targets); });
      });
}

}  // namespace terra::python

PYBIND11_MODULE(_sim, module, pybind11::mod_gil_not_used()) {
  namespace py = pybind11;
  module.attr("INSTRUCTION_SET") = terra::use_avx2() ? "avx2" : "portable";
  py::register_local_exception_translator([](std::exception_ptr failure) {  // NOLINT: by value
    const auto raise = [](const char* name, const std::exception& error) {
      py::set_error(py::module_::import("terramystica.errors").attr(name), error.what());
    };
    try {
      if (failure) std::rethrow_exception(failure);
    } catch (const terra::IllegalAction& error) {
      const py::object kind = py::module_::import("terramystica.errors").attr("IllegalActionError");
      py::set_error(kind, kind(error.what(), py::arg("code") = error.code()));
    } catch (const std::invalid_argument& error) {
      raise("TerraMysticaError", error);
    }
  });
  terra::python::bind_bots(module);
  terra::python::bind_batch(module);
  terra::python::bind_inputs(module);
  terra::python::bind_records(module);
  terra::python::bind_search(module);
  terra::python::bind_training(module);
}
