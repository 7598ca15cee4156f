// Sifts actions without playing them: kinds by their sketches, and a kind's hexes by their sites.
#pragma once

#include "search/net/action_inputs.hpp"
#include "search/net/candidates.hpp"
#include "search/net/layers.hpp"

namespace terra::TM_ISA {

TM_INLINE int promise_of_kind(const Scene& scene, const Context& context, int kind) noexcept {
  ActionUnits units(context);
  ActionDescriber(scene, units).sketch(kind);
  return units.promise();
}

// Comparable only among the actions of one kind.
TM_OUTLINE int promise_of_site(const Scene& scene, const Context& context, Action action) noexcept {
  ActionUnits units(context);
  ActionDescriber(scene, units).describe_site(action);
  return units.promise();
}

// Answers a plain offer of power as the network mostly does: the later, the less it takes.
inline void answer_plain_offer(const State& state, std::vector<Promise>& actions) {
  constexpr std::array<int, kRounds + 1> kMostTaken{4, 4, 4, 3, 2, 1, 1};
  if (actions.size() != 2 || actions[0].action != id::kLeech || actions[1].action != id::kDecline) {
    return;
  }
  const Player& player = state.players[state.current_player];
  if (player.faction >= kFirstFanFaction) return;  // some pay other prices
  const int power = std::min<int>(state.offers[0].power, player.capacity());
  actions = {{power <= kMostTaken[state.round] ? id::kLeech : id::kDecline}};
}

class Shortlist {
 public:
  // Takes the actions on hexes. Digs with a spade in hand differ by hex, and go to `actions`.
  void take_hex_actions(const Scene& scene, const Moves& moves, std::vector<Promise>& actions) {
    const State& state = *scene.state;
    const bool has_spades = spades_in_hand(state) != 0;
    const std::uint32_t home_dig =
        has_spades || !has_cause_to_dig(state)
            ? 0
            : kDigPlanes &
                  bit(kTransformPlane + int{next_color(state.players[state.current_player])});
    for (const MoveGroup& group : std::span(moves.groups).first(moves.group_count)) {
      const std::uint32_t wanted = ~kDigPlanes | ((group.planes & kBuildBit) == 0 ? home_dig : 0);
      for (std::uint32_t planes = group.planes & wanted; planes != 0; planes &= planes - 1) {
        const int plane = std::countr_zero(planes);
        for (Bitboard rest = group.hexes(); rest.any();) {
          Lot& lot = lots_.emplace_back();
          lot.plane = plane;
          lot.hexes = like_the_first(scene, plane, rest);
          rest -= lot.hexes;
        }
      }
      if (!has_spades || (group.planes & kDigPlanes) == 0) continue;
      for (const Hex hex : group.hexes()) list_digs(scene, group, hex, {}, actions);
    }
  }

  void clear() noexcept { lots_.clear(); }
  [[nodiscard]] bool empty() const noexcept { return lots_.empty(); }

  // Of `actions` and those taken, leaves in `actions` one of each kind that promises enough.
  void sift(const Scene& scene, const Context& context, std::uint64_t salt,
            std::vector<Promise>& actions) {
    const int best = sketch(scene, context, actions);
    entered_ = ranked_ = 0;
    std::size_t kept = 0;
    for (const Promise entry : actions) {
      if (entry.action < id::kOnHex) {
        actions[kept] = entry;
        kept += entry.promise >= best - kMargin ? 1 : 0;
      } else if (entry.promise >= best - kHexMargin) {
        enter(scene, context, salt, sketch_kind(scene, entry.action), entry.action);
      }
    }
    actions.resize(kept);
    for (const Lot& lot : lots_) {
      if (lot.promise < best - kHexMargin) continue;
      for (const Hex hex : lot.hexes) {
        enter(scene, context, salt, lot.kind, hex_action(*scene.board, lot.plane, hex));
      }
    }
    for (; entered_ != 0; entered_ &= entered_ - 1) {
      actions.push_back(leaders_[std::countr_zero(entered_)]);
    }
  }

 private:
  // Kinds whose sketch promises this much less than the best are dropped. Those on hexes cost more
  // to weigh.
  static constexpr int kMargin = 7 * kVp / 10;
  static constexpr int kHexMargin = 3 * kVp / 10;

  // Actions of one kind.
  struct Lot {
    Bitboard hexes;
    int plane = 0;
    int kind = 0;
    int promise = 0;
  };

  // Gives everything the promise of its kind, and returns the highest.
  TM_INLINE int sketch(const Scene& scene, const Context& context,
                       std::span<Promise> actions) noexcept {
    int best = INT32_MIN;
    int latest_kind = -1;
    int promise = 0;
    for (Promise& entry : actions) {
      if (const int kind = sketch_kind(scene, entry.action); kind != latest_kind) {
        promise = promise_of_kind(scene, context, latest_kind = kind);
        best = std::max(best, promise);
      }
      entry.promise = promise;
    }
    for (Lot& lot : lots_) {
      lot.kind = sketch_kind(scene, hex_action(*scene.board, lot.plane, lot.hexes.first()));
      lot.promise = promise_of_kind(scene, context, lot.kind);
      best = std::max(best, lot.promise);
    }
    return best;
  }

  // A kind's first action leads it unseen, until a second contests the place.
  TM_INLINE void enter(const Scene& scene, const Context& context, std::uint64_t salt, int kind,
                       Action action) noexcept {
    const int place = kind - kFirstHexKind;
    Promise& leader = leaders_[place];
    if ((entered_ & bit(place)) == 0) {
      entered_ |= bit(place);
      leader = {action};
      return;
    }
    if ((ranked_ & bit(place)) == 0) {
      ranked_ |= bit(place);
      leader.promise = promise_of_site(scene, context, leader.action) + waver(salt, leader.action);
    }
    const int promise = promise_of_site(scene, context, action) + waver(salt, action);
    if (promise > leader.promise) leader = {action, promise};
  }

  std::vector<Lot> lots_;
  std::array<Promise, net::kMoveKinds - kFirstHexKind> leaders_{};
  unsigned entered_ = 0;  // a bit for each kind that has a leader
  unsigned ranked_ = 0;   // and for each whose leader has a promise
};

}  // namespace terra::TM_ISA
