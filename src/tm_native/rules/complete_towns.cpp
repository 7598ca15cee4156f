// Where a player's towns are, told from the buildings and the number of town tiles.
// Buildings never weaken, so a group that is a town still has what each of its towns needed.
#include <algorithm>
#include <vector>

#include "rules/complete.hpp"
#include "rules/engine.hpp"

namespace terra {
namespace {

using namespace portable;

// Adjacent buildings, and how many town tiles they may have earned on land.
struct Group {
  Bitboard hexes;
  int least = 0;
  int most = 0;
};

class Survey {
 public:
  Survey(const Board& board, const State& state, Seat seat)
      : board_(board), state_(state), player_(state.players[seat]) {
    if (seat == state.turn_player) tiles_ = state.turn.choices.towns;
    for (int town = 0; town < kTownTiles; ++town) tiles_ += player_.copies(town);
  }

  // The marks, or nothing if several ways fit that differ in play.
  [[nodiscard]] std::optional<Bitboard> marks() const {
    if (tiles_ == 0) return Bitboard{};
    std::vector<Bitboard> fitting;
    find_links({}, possible_links(), fitting);
    if (fitting.size() > 1) return {};
    const Bitboard links = fitting.empty() ? Bitboard{} : fitting[0];
    std::vector<Group> groups = groups_with(links);
    if (!share_tiles(groups, tiles_ - links.count())) return {};
    Bitboard marks = links;
    for (auto [rest, tiles, most] : groups) {
      rest = ask<&Abilities::town_sites>(player_.faction, rest, state_, rest);
      for (; tiles > 0 && rest.any(); --tiles, ++rest) marks |= Bitboard::of(rest.first());
    }
    return marks;
  }

 private:
  [[nodiscard]] Bitboard group_at(Bitboard seed, Bitboard links) const {
    return own_group_of(state_, player_, town_pieces(board_, player_), links, seed);
  }

  // The most towns that these buildings could have founded apart, before they grew together.
  [[nodiscard]] int room_in(Bitboard hexes) const {
    return std::min(town_size(state_, player_, hexes) / kTownSize,
                    group_strength(state_, player_, hexes) / town_strength(player_));
  }

  // Largest first, if towns span the river hexes in `links`.
  [[nodiscard]] std::vector<Group> groups_with(Bitboard links) const {
    std::vector<Group> groups;
    for (Bitboard rest = town_pieces(board_, player_); rest.any();) {
      const Bitboard hexes = group_at(Bitboard::of(rest.first()), links);
      const Bitboard spanned = around(hexes) & links;
      const bool began_as_town =
          player_.board().dwellings == 0 && (hexes & state_.buildings[kStronghold]).any();
      const int room = room_in(hexes | (spanned & player_.buildings)) + (began_as_town ? 1 : 0);
      const int due = room > 0 ? tiles_due(state_, player_, hexes, 1) : 0;
      groups.push_back(
          {hexes, std::max(due - spanned.count(), 0), std::max(room, due) - spanned.count()});
      rest -= hexes;
    }
    std::ranges::stable_sort(groups, std::greater{},
                             [](const Group& group) { return group.hexes.count(); });
    return groups;
  }

  // The river hexes whose banks may once have been apart, and together make a town.
  [[nodiscard]] Bitboard possible_links() const {
    Bitboard links;
    if (!bends<&Abilities::river_links>(player_.faction)) return links;
    for (const Hex river : board_.river - (state_.occupied - player_.buildings)) {
      const Bitboard reef = Bitboard::of(river) & player_.buildings;
      const Bitboard banks = board_.neighbors[river] & player_.buildings & board_.land;
      bool is_needed = reef.any();
      for (const Hex hex : banks) is_needed |= (banks - board_.neighbors[hex]).count() > 1;
      if (is_needed && room_in(group_at(banks, {}) | reef) > 0) links |= Bitboard::of(river);
    }
    return links;
  }

  // Collects the sets of river towns that account for the tiles, and stops at the second.
  // NOLINTNEXTLINE(misc-no-recursion): a level for each town
  void find_links(Bitboard links, Bitboard further, std::vector<Bitboard>& fitting) const {
    int least = links.count();
    int most = least;
    for (const Group& group : groups_with(links)) {
      if (group.most < 0) least = tiles_ + 1;
      least += group.least;
      most += group.most;
    }
    if (least <= tiles_ && tiles_ <= most) fitting.push_back(links);
    if (links.count() >= tiles_ || tiles_ > room_in(player_.buildings)) return;
    for (; further.any() && fitting.size() < 2; ++further) {
      find_links(links | Bitboard::of(further.first()), further.without_first(), fitting);
    }
  }

  // Sets each group's `least` to the tiles that it has earned. False if that is open and matters.
  bool share_tiles(std::vector<Group>& groups, int tiles) const {
    int towns = 0;
    int with_room = 0;
    int room = 0;
    int smallest = tiles;
    for (const Group& group : groups) {
      towns += group.least > 0 ? 1 : 0;
      with_room += group.most > group.least ? 1 : 0;
      room += group.most - group.least;
      tiles -= group.least;
      if (group.least > 0) smallest = std::min(smallest, group.most);
    }
    // Once the supply has run out, a group may have gone without.
    if (towns > 1 && !town_tile_is_free(state_) && tiles + smallest <= room) return false;
    if (tiles < 0) {
      std::ranges::find_if(groups, &Group::least)->least += tiles;
      return towns == 1;
    }
    // Only the Breeding Ground asks how many tiles a town has had.
    const bool counts =
        state_.rules.has(kLandscapes) && bends<&Abilities::towns_earned>(player_.faction);
    if (counts && with_room > 1 && tiles > 0 && tiles < room) return false;
    for (Group& group : groups) {
      const int more = std::min(tiles, group.most - group.least);
      group.least += more;
      tiles -= more;
    }
    // No game leaves tiles over, but a made-up position may: they go to the largest other groups.
    for (Group& group : groups) {
      if (group.least == 0 && tiles-- > 0) group.least = 1;
    }
    return true;
  }

  const Board& board_;
  const State& state_;
  const Player& player_;
  int tiles_ = 0;
};

}  // namespace

bool infer_towns(const Board& board, State& state, Seat seat) {
  const std::optional<Bitboard> marks = Survey(board, state, seat).marks();
  state.town_marks |= marks.value_or(Bitboard{});
  return marks.has_value();
}

}  // namespace terra
