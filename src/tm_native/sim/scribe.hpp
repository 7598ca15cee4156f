// Writes the moves of many played games for their records, far faster than Python can walk them.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "rules/game.hpp"

namespace terra {

// It knows no notation. It asks how a step is spelled, and remembers the answer for all steps that
// agree in what a spelling can depend on. One thread uses it at a time, on one board.
class Scribe {
 public:
  // The commands for a step that is about to be applied, as they stand in a JSON string.
  using Spell = std::function<std::vector<std::string>(const State&, Step)>;
  // A command that is given several times in a row.
  using Repeat = std::function<std::string(const std::string&, int)>;

  // The entries of a stored record's "moves". Throws std::invalid_argument for a refused step.
  [[nodiscard]] std::string moves(const Board& board, State state, std::span<const Step> steps,
                                  const Spell& spell, const Repeat& repeat);

 private:
  using Command = std::uint32_t;  // an index in `commands_`

  const std::vector<Command>& spelled(const Board& board, const State& state, Step step,
                                      const Spell& spell);
  void write_text(std::span<const Command> commands, const Repeat& repeat, std::string& out);

  std::vector<std::string> commands_;
  std::map<std::string, Command> numbers_;
  std::unordered_map<std::uint64_t, std::vector<Command>> spellings_;
  std::map<std::pair<Command, int>, std::string> repeats_;
};

}  // namespace terra
