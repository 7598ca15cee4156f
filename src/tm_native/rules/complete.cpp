#include "rules/complete.hpp"

#include <algorithm>
#include <span>

#include "rules/engine.hpp"
#include "rules/validate.hpp"
#include "rules/validate/check.hpp"

namespace terra {
namespace {

using namespace portable;

template <typename Field, typename Value>
void fill(Field& field, bool is_given, const Value& value) {
  if (!is_given) field = static_cast<Field>(value);
}

// Whether every number that is used as an index here is in range. validate() names one that is not.
bool is_safe(const State& state) {
  const auto is_known = [](const Player& player) {
    return (player.faction < kFactions || player.faction == kNoFaction) &&
           player.home <= kNoTerrain && player.color <= kNoTerrain;
  };
  return state.player_count >= kMinPlayers && state.player_count <= kMaxPlayers &&
         std::ranges::all_of(state.players, is_known) &&
         std::ranges::all_of(state.order, [](Seat seat) { return seat < kMaxPlayers; });
}

std::span<Player> seated(State& state) {
  return std::span(state.players).first(state.player_count);
}

void complete_stage(State& state, const Given& given) {
  const auto has_faction = [](const Player& player) { return player.faction != kNoFaction; };
  const bool is_playing =
      given.round ? state.round > 0 : std::ranges::all_of(seated(state), has_faction);
  fill(state.phase, given.phase, is_playing ? Phase::kActions : Phase::kFactions);
  fill(state.round, given.round, state.phase <= Phase::kBonus ? 0 : state.is_over() ? kRounds : 1);
  set_bits(state.passed,
           state.phase == Phase::kActions ? state.dropped : bit(state.player_count) - 1);
}

// The player as they are on picking their faction and, if they have a choice, `color`.
Player at_start(const Board& board, State state, Seat seat, std::span<const Terrain> colors = {}) {
  if (!validation::awaits_auction(state)) state.rules.auction = Auction::kNone;
  state.round = 0;
  pick_faction(Play{board, state}, seat, std::exchange(state.players[seat], {}).faction);
  for (const Terrain color : colors) {
    if (color < kColors) pick_color(state, state.players[seat], color);
  }
  return state.players[seat];
}

void complete_colors(const Board& board, State& state, const Given& given) {
  unsigned taken = 0;
  for (const Player& player : seated(state)) {
    taken |= bit(player.color) | bit(player.home);
    if (player.faction != kNoFaction) taken |= bit(player.board().home);
  }
  const auto named = [&](Seat seat, int rank) {
    const int color = given.players[seat].holdings.colors[rank];
    return static_cast<Terrain>(color >= 0 && color < kColors ? color : kNoTerrain);
  };
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    for (int rank = 0; rank < 3; ++rank) taken |= bit(named(seat, rank));
  }
  const auto take_free = [&] {
    const int color = std::min(std::countr_one(taken), int{kNoTerrain});
    taken |= bit(color);
    return static_cast<Terrain>(color);
  };
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    Player& player = state.players[seat];
    const GivenPlayer& has = given.players[seat];
    if (player.faction == kNoFaction) continue;
    const Terrain home = has.home ? player.home : player.board().home;
    fill(player.color, has.color, home < kColors ? home : named(seat, 0));
    if (!has.color && player.color == kNoTerrain && state.phase > Phase::kColors) {
      player.color = take_free();
    }
    std::array colors{player.color, named(seat, 1), named(seat, 2)};
    const auto own = std::span(colors).first(player.board().colors);
    for (Terrain& color : own.subspan(1)) {
      if (color == kNoTerrain && state.phase > Phase::kFactions) color = take_free();
    }
    const Player start = at_start(board, state, seat, own);
    if (player.faction >= kFirstFanFaction) player.counter = start.counter;
    fill(player.home, has.home, start.home);
    fill(player.unlocked, has.unlocked, start.unlocked);
  }
}

int unused_keys(const State& state, const Player& player) {
  const bool has_turn = &player - state.players.data() == state.turn_player;
  int keys = -static_cast<int>(std::ranges::count(player.cults, kCultTop));
  for (int town = 0; town < kTownTiles; ++town) keys += player.copies(town) * keys_of(state, town);
  return std::max(keys + (has_turn ? state.turn.choices.towns * early_keys(state) : 0), 0);
}

void complete_stock(const Board& board, State& state, Seat seat, const GivenPlayer& has) {
  Player& player = state.players[seat];
  if (player.faction == kNoFaction) return;
  Player start = at_start(board, state, seat);
  if (state.phase > Phase::kAuction && bends<&Abilities::on_seated>(player.faction)) {
    State fresh = state;
    fresh.turn = {};
    fresh.players = {};
    fresh.players[seat] = start;
    tell<&Abilities::on_seated>(player.faction, Play{board, fresh}, seat);
    start = fresh.players[seat];
    fill(player.favors, has.favors, start.favors);
  }
  if (!has.starting_vp) score({}, player, kVpStart, start.vp);
  fill(player.coins, has.coins, start.coins);
  fill(player.workers, has.workers, start.workers);
  fill(player.priests, has.priests, start.priests);
  fill(player.bowls, has.power, start.bowls);
  fill(player.cults, has.cults, start.cults);
  fill(player.shipping, has.shipping, start.shipping);
  fill(player.keys, has.keys, unused_keys(state, player));
  fill(player.range, has.range, start.range == 0 ? 0 : bounds_of(state, player).range);
}

// Those who have passed are taken to have done so in this round's order, but for the first.
void complete_order(State& state, const Given& given) {
  const auto order = std::span(state.order).first(state.player_count);
  const auto is_acting = [&](Seat seat) { return !state.has_passed(seat); };
  const auto is_passer = [&](Seat seat) {
    return state.phase == Phase::kActions && state.has_passed(seat) && !state.has_dropped(seat);
  };
  const auto first_who = [&](auto is, Seat otherwise) {
    const auto found = std::ranges::find_if(order, is);
    return found == order.end() ? otherwise : *found;
  };
  fill(state.turn_player, given.turn_player, first_who(is_acting, order[0]));
  fill(state.first_to_pass, given.first_to_pass, first_who(is_passer, kNobody));
  fill(state.ring, given.answer_order, state.order);
  if (given.answer_order || !state.rules.has(kVariableTurnOrder)) return;
  std::ranges::stable_sort(std::span(state.ring).first(state.player_count), {}, [&](Seat seat) {
    return is_passer(seat) ? (seat == state.first_to_pass ? 1 : 2) : 0;
  });
}

void complete_turn(Turn& turn, const Given& given) {
  const bool is_open = turn.choices.any() || turn.digging.hexes_left != 0;
  fill(turn.actions_left, given.actions_left, is_open ? 0 : Turn{}.actions_left);
  fill(turn.started, given.started, is_open || turn.actions_left == 0);
}

void complete_terrain(const Board& board, State& state, const Given& given) {
  for (const Player& player : seated(state)) {
    if (player.faction == kNoFaction || player.home >= kLandTerrains ||
        (player.board().family == Family::kVariable && player.board().colors == 1 &&
         !bounds_of(state, player).changes_home))
      continue;
    Bitboard built = (player.buildings & board.land) - given.terrain;
    for (int color = 0; color < kColors; ++color) {
      if (is_home(player, static_cast<Terrain>(color))) built -= state.terrain[color];
    }
    for (Bitboard& hexes : state.terrain) hexes -= built;
    state.terrain[player.home] |= built;
  }
}

void complete_holdings(State& state, const Given& given) {
  if (!state.rules.has(kFanFactions) || validation::awaits_auction(state)) return;
  for (const Player& player : seated(state)) {
    for (const Bridge bridge : player.bridges) state.bridge_ends |= ends_of(bridge);
  }
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    Player& player = state.players[seat];
    tell<&Abilities::restore>(player.faction, state, player, given.players[seat].holdings);
  }
  const auto is_in_range = [](const Player& player) {
    return player.bonus <= kNoBonus && second_bonus(player) <= kNoBonus;
  };
  if (state.phase > Phase::kAuction && std::ranges::all_of(state.players, is_in_range) &&
      std::popcount(bonus_tiles_in_play(state)) < bonus_tiles_needed(state)) {
    fit_bonus_tiles(state);
  }
}

}  // namespace

std::string complete(const Board& board, State& state, const Given& given) {
  if (is_safe(state)) {
    complete_stage(state, given);
    complete_colors(board, state, given);
    complete_order(state, given);
    for (Seat seat = 0; seat < state.player_count; ++seat) {
      complete_stock(board, state, seat, given.players[seat]);
    }
    complete_turn(state.turn, given);
    complete_terrain(board, state, given);
    complete_holdings(state, given);
  }
  const std::string fault = validate(board, state);
  if (!fault.empty()) return "not a valid position: " + fault;
  refresh(board, state);
  for (Seat seat = 0; !given.town_marks && seat < state.player_count; ++seat) {
    if (infer_towns(board, state, seat)) continue;
    return "town_marks: the towns of the " + std::string(state.players[seat].board().name) +
           " cannot be told from their buildings and tiles. For every town tile of every player, "
           "name a building of that town, or the river hex of a town across a river";
  }
  return {};
}

}  // namespace terra
