// The reason for a refused action, in a player's words.
#include "rules/explain/refusal.hpp"
#include "rules/game.hpp"

namespace terra {
namespace {

using namespace refusal;

std::string reason(const Refusal& r) {
  if (r.state.is_over()) return "the game is over";
  if (r.state.has_dropped(r.seat)) return "they have dropped out";
  if (r.state.round == 0) return why_not_in_setup(r);
  std::string why = why_not_now(r);
  if (why.empty()) why = why_not_for_fans(r);
  if (why.empty()) why = r.action >= id::kOnHex ? why_not_on_hex(r) : why_not_in_play(r);
  // Last, since a record may leave answers and rewards for later.
  return why.empty() ? what_comes_first(r) : why;
}

}  // namespace

std::string explain(const Board& board, const State& state, Payment payment, Seat seat,
                    int action) {
  if (seat >= state.player_count) {
    return state.is_over() ? "the game is over" : "there is no seat " + std::to_string(seat);
  }
  const std::string who = name_of(state, seat);
  const std::string by_number = who + " cannot play action " + std::to_string(action);
  if (action < 0 || action >= kNumActions) {
    return by_number + ": ids run from 0 to " + std::to_string(kNumActions - 1);
  }
  const Decoded move = kDecoded[action];
  if (move.kind == Kind::kUnused) return by_number + ": that id stands for no action";
  const Hex hex = action >= id::kOnHex ? board.hex_of[move.cell] : kNoHex;
  if (action >= id::kOnHex && hex == kNoHex) return by_number + ": this board has no hex there";

  const Refusal r{
      board,     state,      payment, seat, state.players[seat], static_cast<Action>(action),
      move.kind, move.index, hex};
  const std::string why = reason(r);
  return who + " cannot " + attempt(r) + ": " + (why.empty() ? "it is not on offer now" : why);
}

}  // namespace terra
