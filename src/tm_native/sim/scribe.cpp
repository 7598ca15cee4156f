#include "sim/scribe.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <type_traits>

#include "notation/notation.hpp"

namespace terra {
namespace {

// The many short parts of a line are put together on the stack, and appended at once.
template <typename... Parts>
void append(std::string& out, const Parts&... parts) {
  constexpr std::size_t kMostDigits = 20;
  std::array<char, (std::max(sizeof(Parts), kMostDigits) + ...)> text;
  char* end = text.data();
  const auto put = [&end]<typename Part>(const Part& part) {
    if constexpr (std::is_array_v<Part>) {
      end = std::copy_n(part, sizeof(Part) - 1, end);
    } else {
      end = std::to_chars(end, end + kMostDigits, part).ptr;
    }
  };
  (put(parts), ...);
  out.append(text.data(), static_cast<std::size_t>(end - text.data()));
}

}  // namespace

std::string stored_moves(const Board& board, const State& start, std::span<const Step> steps) {
  const std::vector<notation::Move> moves = notation::moves_of(board, start, steps);
  std::string out;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const notation::Move& move = moves[index];
    const std::size_t end = index + 1 < moves.size() ? moves[index + 1].first_step : steps.size();
    if (index != 0) out += ',';
    append(out, "\n  {\"line\": ", index + 1, ", \"seat\": ", move.seat, R"(, "text": ")");
    out += move.text;  // no command has a character that JSON would escape
    out += R"(", "steps": [)";
    for (std::size_t at = move.first_step; at < end; ++at) {
      if (at != move.first_step) out += ", ";
      append(out, "[", steps[at].seat, ", ", steps[at].action, ", ", steps[at].argument, "]");
    }
    out += "]}";
  }
  return out;
}

}  // namespace terra
