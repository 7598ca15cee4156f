#include "sim/scribe.hpp"

#include <array>
#include <charconv>

#include "notation/notation.hpp"

namespace terra {
namespace {

void append(std::string& out, int number) {
  std::array<char, 12> digits;
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + 12, number).ptr);
}

void write_steps(std::span<const Step> steps, std::string& out) {
  for (const Step& step : steps) {
    out += &step == steps.data() ? "[" : ", [";
    append(out, step.seat);
    out += ", ";
    append(out, step.action);
    out += ", ";
    append(out, step.argument);
    out += ']';
  }
}

}  // namespace

std::string stored_moves(const Board& board, const State& start, std::span<const Step> steps) {
  const std::vector<notation::Move> moves = notation::moves_of(board, start, steps);
  std::string out;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const notation::Move& move = moves[index];
    const std::size_t end = index + 1 < moves.size() ? moves[index + 1].first_step : steps.size();
    out += index == 0 ? "\n  {\"line\": " : ",\n  {\"line\": ";
    append(out, static_cast<int>(index) + 1);
    out += ", \"seat\": ";
    append(out, move.seat);
    out += R"(, "text": ")";
    out += move.text;  // no command has a character that JSON would escape
    out += R"(", "steps": [)";
    write_steps(steps.subspan(move.first_step, end - move.first_step), out);
    out += "]}";
  }
  return out;
}

}  // namespace terra
