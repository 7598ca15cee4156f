// Reasons in set-up: factions, colours, bids, first dwellings and first tiles.
#include "rules/engine.hpp"
#include "rules/explain/refusal.hpp"

namespace terra::refusal {
namespace {

using namespace portable;

constexpr std::string_view kCrowded = "another player would find no colour with room on this board";

std::string why_not_color(const Refusal& r, const FactionBoard& faction, int color) {
  for (const Player& other : r.state.players) {
    if ((start_colors(other) & bit(color)) == 0) continue;
    return terrain_name(color) + " is taken by " + std::string(other.board().name);
  }
  const int room = start_hexes(r.board, faction, color).count();
  if (room >= start_pieces(faction)) return std::string(kCrowded);
  return "the first dwellings need " + std::to_string(start_pieces(faction)) + " " +
         terrain_name(color) + (start_pieces(faction) == 1 ? " hex" : " hexes") +
         (bends<&Abilities::start_ground>(id_of(faction)) ? " beside a river" : "") +
         " and the board has " + std::to_string(room);
}

std::string why_not_faction(const Refusal& r) {
  const FactionBoard& faction = kFactionTable[r.index];
  if ((known_factions(r.state.rules) & bit64(r.index)) == 0) {
    return std::string(
               "they are a fan faction, which these rules leave out: turn on fan_factions") +
           (r.state.rules.has(kLandscapes) ? ", and turn off landscapes" : "");
  }
  if (faction.family == Family::kBase) return why_not_color(r, faction, faction.home);
  if (!is_allowed(r.state.rules, faction.family)) {
    return "they are a Fire & Ice faction, which these rules leave out";
  }
  for (const Player& other : r.state.players) {
    if (other.faction == kNoFaction || other.board().family != faction.family) continue;
    return "only one faction of each Fire & Ice pair plays, and " +
           std::string(other.board().name) + " are picked";
  }
  return "the board has no colour left with room for their first dwellings";
}

std::string why_not_bid(const Refusal& r) {
  const int position = r.index / 64;
  if (position >= r.state.player_count) {
    return "there are " + count_of(r.state.player_count, "position");
  }
  if (r.state.rules.auction == Auction::kFast) {
    return "maxima are named in order, and position " +
           std::to_string(next_sealed_bid(r.state, r.player) + 1) + " is next";
  }
  const Bids lot = r.state.bids(position);
  if (lot.holder == kNobody) return {};
  return name_of(r.state, lot.holder) + " has bid " + std::to_string(lot.price) +
         (lot.price == kMaxPrice ? ", the highest price" : ", and a new bid must be higher");
}

std::string why_not_first_dwelling(const Refusal& r) {
  if (r.board.river.has(r.hex)) return "it is a river";
  if (r.state.occupied.has(r.hex)) {
    return name_of(r.state, owner_at(r.state, r.hex)) + " have a dwelling there";
  }
  if (r.player.board().colors > 1) {
    return "it is " + terrain_name(terrain_at(r.board, r.state, r.hex)) +
           ", and their next dwelling is " + terrain_name(next_color(r.player));
  }
  if (r.board.colors[r.player.color].has(r.hex)) return "their first dwellings must touch a river";
  return "it is " + terrain_name(terrain_at(r.board, r.state, r.hex)) +
         ", and their first dwellings go on " + terrain_name(r.player.color);
}

std::string task_text(const State& state) {
  if (std::string task = fan_task(state, state.players[state.current_player]); !task.empty())
    return task;
  switch (decision(state)) {
    case Decision::kFaction: return "pick a faction";
    case Decision::kColor: return "pick a colour";
    case Decision::kFavor: return "take a favor tile";
    case Decision::kBid: return "bid";
    case Decision::kDwelling: return "place a starting dwelling";
    default: return "take a bonus tile";
  }
}

}  // namespace

std::string why_not_in_setup(const Refusal& r) {
  const State& state = r.state;
  if (r.seat != state.current_player) {
    return name_of(state, state.current_player) + " must first " + task_text(state);
  }
  const Decision asked = decision(state);
  if (r.kind == Kind::kFaction && asked == Decision::kFaction) return why_not_faction(r);
  if (r.kind == Kind::kPickColor && asked == Decision::kColor) {
    return why_not_color(r, r.player.board(), r.index);
  }
  if (r.kind == Kind::kBid && asked == Decision::kBid) return why_not_bid(r);
  if (r.kind == Kind::kBuild && asked == Decision::kDwelling) return why_not_first_dwelling(r);
  if (r.kind == Kind::kPass && asked == Decision::kBonus) return why_not_bonus_tile(r);
  return "the game is in set-up, and they must " + task_text(state);
}

}  // namespace terra::refusal
