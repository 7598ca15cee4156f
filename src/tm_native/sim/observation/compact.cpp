// The compact observation: what matters most, with the map summed up for each player, since a
// small network cannot work out reach, networks or majorities by itself.
#include <algorithm>
#include <array>
#include <span>

#include "sim/observation/fans.hpp"

namespace terra::observation {
namespace {

constexpr int kDistances = 3;  // no spade, one, and more

// The empty land in reach that can be built on, by the spades that it needs.
std::array<Bitboard, kDistances> sites(const View& view, Seat seat) noexcept {
  std::array<Bitboard, kDistances> found{};
  for (const Hex hex : reachable(view.board, view.state, seat)) {
    const int spades = spades_needed(view.board, view.state, seat, hex);
    if (spades >= 0) found[std::min(spades, kDistances - 1)] |= Bitboard::of(hex);
  }
  return found;
}

template <typename Out>
void describe_compact_table(const View& view, Out& out) {
  const State& state = view.state;
  const auto tile_of = [&](int round) {
    return round >= 1 && round <= kRounds ? state.round_tiles[round - 1] : -1;
  };
  std::uint32_t later = 0;
  for (int round = state.round + 2; round <= kRounds; ++round) {
    later |= 1U << state.round_tiles[round - 1];
  }
  out.one_hot("round", kRounds, state.round - 1);
  out.one_hot("decision", kDecisions - 1, static_cast<int>(decision(state)) - 1);
  out.one_hot("round_tile", kRoundTiles, tile_of(state.round));
  out.one_hot("next_round_tile", kRoundTiles, tile_of(state.round + 1));
  bits(out, "later_round_tiles", kRoundTiles, later);
  out.one_hot("final_tile", 4, static_cast<int>(state.final_tile) - 1);
  bits(out, "bonus_supply", kBonusTiles, state.bonus_supply);
  array(out, "bonus_coins", state.bonus_coins, kFew);
  bits(out, "power_actions_used", kPowerActions, state.power_used);
  number(out, "actions_left", state.turn.actions_left);
}

template <typename Out>
void describe_player(const View& view, Seat seat, int projected,
                     const std::array<Bitboard, kDistances>& open, Out& out) {
  const State& state = view.state;
  const Player& player = state.players[seat];
  const Goods next = income(state, seat);
  const auto offers = std::span(state.offers).first(state.offer_count);
  const auto oldest = std::ranges::find_if(offers, [&](Offer offer) { return offer.to == seat; });
  int towns = 0;
  for (int town = 0; town < kTownTiles; ++town) towns += player.copies(town);

  number(out, "to_move", state.current_player == seat);
  number(out, "passed", state.has_passed(seat));
  out.one_hot("faction", kFactionSlots, player.faction);
  number(out, "vp", player.vp, kPoints);
  number(out, "projected_vp", projected, kPoints);
  number(out, "coins", player.coins, kMany);
  number(out, "workers", player.workers, kSome);
  number(out, "priests", player.priests, kFew);
  array(out, "power", player.bowls, kSome);
  array(out, "income", std::array{next.coins, next.workers, next.priests, next.power}, kSome);
  array(out, "cults", player.cults, kSome);
  number(out, "shipping", player.shipping, kFew);
  number(out, "digging", player.digging, kFew);
  array(out, "buildings", player.built, kFew);
  out.one_hot("bonus", kBonusTiles, player.bonus);
  bits(out, "favors", kFavorTiles, player.favors);
  number(out, "towns", towns, kFew);
  number(out, "spades", player.owed.spades);
  number(out, "offer_power", oldest != offers.end() ? oldest->power : 0, kFew);
  array(out, "sites", std::array{open[0].count(), open[1].count(), open[2].count()}, kSome);
  number(out, "network", largest_network(view.board, state, seat), kSome);
  number(out, "neighbored", (player.buildings & state.neighbored).count(), kSome);
}

template <typename Out>
void describe(const View& view, Out& out) {
  const State& state = view.state;
  const Bitboard own = state.players[view.viewer].buildings;
  const auto own_sites = sites(view, view.viewer);
  plane(out, "own", own);
  plane(out, "others", state.occupied - own);
  out.planes("sites", kDistances, [&](int i) { return own_sites[i]; });

  describe_compact_table(view, out);
  if (view.shows_fans) describe_fan_turn(state, out);
  const PerSeat<int> projected = projected_scores(view.board, state);
  for (int place = 0; view.seated(place); ++place) {
    const Seat seat = view.seat(place);
    out.group("player", place);
    describe_player(view, seat, projected[seat], place == 0 ? own_sites : sites(view, seat), out);
    if (view.shows_fans) describe_holdings(state, seat, out);
  }
}

}  // namespace

ObservationLayout compact_layout(Form form, int players) {
  return survey(form, players, describe<Surveyor>);
}

void write_compact(const View& view, PlaneSets& planes, std::int16_t* vector) noexcept {
  Writer writer(planes.data(), vector);
  describe(view, writer);
}

}  // namespace terra::observation
