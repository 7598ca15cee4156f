// The full observation: all that a player may know of the position.
#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "sim/observation/fans.hpp"

namespace terra::observation {
namespace {

constexpr int kRuleOptions = 20;  // the bits below the leniencies
constexpr int kOfferFlags = 5;
constexpr int kOfferNumbers = 3 + kMaxPlayers + kOfferFlags;
constexpr int kAuctionNumbers = kMaxPlayers + 3;

// The odd rows of a board whose first row is long, and the even rows of any other.
constexpr std::array<Bitboard, 2> kIndented = [] {
  std::array<Bitboard, 2> hexes{};
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      hexes[row % 2] |= Bitboard::of(static_cast<Hex>((27 * row + 2 * column + 2) / 2));
    }
  }
  return hexes;
}();

// The first place of each seat in an order. A search for it would be mispredicted, and a
// function that returned the array would stall on reading its bytes back as a word.
class Places {
 public:
  explicit Places(const PerSeat<Seat>& seats) noexcept {
    for (std::int8_t place = kMaxPlayers - 1; place >= 0; --place)
      places_[seats[place] % 8] = place;
  }
  int operator[](Seat seat) const noexcept { return places_[seat]; }

 private:
  std::array<std::int8_t, 8> places_{-1, -1, -1, -1, -1, -1, -1, -1};
};

template <typename Out>
TM_FORCE_INLINE void describe_map(const View& view, Out& out) {
  const Board& board = view.board;
  const State& state = view.state;
  Bitboard landscapes;
  Bitboard towns = state.town_marks;
  std::array<Bitboard, kBridgeSpans.size()> bridges{};
  PerSeat<Bitboard> owned{};
  PerSeat<Bitboard> reach{};
  PerSeat<Bitboard> bridge_ends{};
  for (int place = 0; view.seated(place); ++place) {
    const Player& player = state.players[view.seat(place)];
    owned[place] = player.buildings;
    reach[place] = reachable(board, state, view.seat(place));
    landscapes |= Bitboard::of(player.landscape);
    if (state.town_marks.any()) towns |= town_buildings(board, state, view.seat(place));
    for (const Bridge bridge : player.bridges) {
      if (bridge.upper == kNoHex) break;
      bridge_ends[place] |= Bitboard::of(bridge.upper) | Bitboard::of(bridge.lower);
      for (std::size_t span = 0; span < bridges.size(); ++span) {
        if (bridge.upper + kBridgeSpans[span] == bridge.lower) {
          bridges[span] |= Bitboard::of(bridge.upper);
        }
      }
    }
  }
  const Digging& digging = state.turn.digging;
  const auto at = [&](Hex hex) { return Bitboard::of(hex) & board.cells; };
  Bitboard made_home;
  for (const Hex hex : digging.made_home) made_home |= Bitboard::of(hex);

  out.planes("terrain", kLandTerrains, [&](int i) { return state.terrain[i]; });
  plane(out, "river", board.river);
  plane(out, "edge", board.edge);
  plane(out, "indented", kIndented[board.first_row_is_long ? 1 : 0] & board.cells);
  out.planes("building", kBuildings, [&](int i) { return state.buildings[i]; });
  plane(out, "landscape", landscapes & board.cells);
  plane(out, "town", towns);
  out.planes("owner", kMaxPlayers, [&](int i) { return owned[i]; });
  out.planes("reach", kMaxPlayers, [&](int i) { return reach[i]; });
  out.planes("bridge", static_cast<int>(bridges.size()), [&](int i) { return bridges[i]; });
  out.planes("bridge_end", kMaxPlayers, [&](int i) { return bridge_ends[i]; });
  plane(out, "made_home", made_home & board.cells);
  plane(out, "off_home", at(digging.off_home));
  plane(out, "jump", at(digging.jump));
}

template <typename Out>
TM_FORCE_INLINE void describe_table(const View& view, Out& out) {
  const State& state = view.state;
  bits(out, "options", kRuleOptions, state.rules.options & ~kFirstLandscapeRules);
  out.one_hot("auction", 2, static_cast<int>(state.rules.auction) - 1);
  number(out, "variable_version", state.rules.variable_version, kFew);
  out.one_hot("final_tile", 4, static_cast<int>(state.final_tile) - 1);
  out.one_hots("round_tiles", kRounds, kRoundTiles, [&](int i) { return state.round_tiles[i]; });
  out.one_hot("round", kRounds, state.round - 1);
  out.one_hot("round_tile", kRoundTiles, state.round > 0 ? state.round_tiles[state.round - 1] : -1);
  out.one_hot("phase", kPhases, static_cast<int>(state.phase));
  out.one_hot("decision", kDecisions - 1, static_cast<int>(decision(state)) - 1);
  number(out, "setup_step", state.setup_step, kSome);
  bits(out, "bonus_supply", kBonusTiles, state.bonus_supply);
  array(out, "bonus_coins", state.bonus_coins, kFew);
  array(out, "favor_supply", view.supplies.favors, kFew);
  array(out, "town_supply", view.supplies.towns, kFew);
  bits(out, "power_actions_used", kPowerActions, state.power_used);
  const auto slots = std::bit_cast<std::array<Seat, 4 * kCults>>(state.slots);
  out.numbers("cult_slots_taken", 4 * kCults, [&](int i) { return slots[i] != kNobody; });
}

template <typename Out>
TM_FORCE_INLINE void describe_turn(const Turn& turn, Out& out) {
  const Choices& open = turn.choices;
  number(out, "turn_started", turn.started);
  number(out, "actions_left", turn.actions_left);
  array(out, "open_choices",
        std::array{open.favors, open.towns, open.bridges, open.ravens, open.cult_due,
                   open.tokens_due});
  out.one_hot("grant", static_cast<int>(Grant::kColor), static_cast<int>(open.grant) - 1);
  array(out, "digging",
        std::array{turn.digging.hexes_left, turn.digging.may_buy, turn.digging.bought});
  bits(out, "extras", 3, turn.digging.extras);
  bits(out, "held_back", kCults, turn.held_back);
}

template <typename Out>
TM_FORCE_INLINE void describe_offers(const View& view, Seat seat, Out& out) {
  const Offer* oldest = nullptr;
  int count = 0;
  int power = 0;
  for (int i = 0; i < view.state.offer_count; ++i) {
    const Offer& offer = view.state.offers[i];
    if (offer.to != seat) continue;
    if (count++ == 0) oldest = &offer;
    power += offer.power;
  }
  array(out, "offers", std::array{count, power}, kFew);
  number(out, "offer_power", oldest != nullptr ? oldest->power : 0, kFew);
  out.one_hot("offer_from", kMaxPlayers, oldest != nullptr ? view.place(oldest->from) : -1);
  bits(out, "offer_flags", kOfferFlags, oldest != nullptr ? oldest->flags : 0);
}

template <typename Out>
TM_FORCE_INLINE void describe_player(const View& view, int place, const Places& order,
                                     const Places& ring, Out& out) {
  const State& state = view.state;
  const Seat seat = view.seat(place);
  const Player& player = state.players[seat];
  const Goods next = income(state, seat);

  number(out, "seated", 1);
  number(out, "to_move", state.current_player == seat);
  number(out, "has_turn", state.turn_player == seat);
  number(out, "passed", state.has_passed(seat));
  number(out, "passed_first", state.first_to_pass == seat);
  number(out, "dropped", state.has_dropped(seat));
  out.one_hot("order", kMaxPlayers, order[seat]);
  out.one_hot("ring", kMaxPlayers, ring[seat]);
  out.one_hot("faction", kFactionSlots, player.faction);
  out.one_hot("home", kLandTerrains, player.home);
  out.one_hot("color", kColors, player.color);
  bits(out, "unlocked", kColors, player.unlocked);
  number(out, "shifts", player.counter, kFew);
  number(out, "vp", player.vp, kPoints);
  number(out, "coins", player.coins, kMany);
  number(out, "workers", player.workers, kSome);
  number(out, "priests", player.priests, kFew);
  array(out, "power", player.bowls, kSome);
  array(out, "income", std::array{next.coins, next.workers, next.priests, next.power}, kSome);
  array(out, "cults", player.cults, kSome);
  number(out, "cult_priests", player.cult_priests, kFew);
  number(out, "keys", player.keys);
  number(out, "shipping", player.shipping, kFew);
  number(out, "digging", player.digging, kFew);
  number(out, "range", player.range, kFew);
  array(out, "buildings", player.built, kFew);
  number(out, "landscape", player.landscape != kNoHex);
  number(out, "bridges",
         static_cast<int>(std::ranges::count_if(
             player.bridges, [](Bridge bridge) { return bridge.upper != kNoHex; })),
         kFew);
  out.one_hot("bonus", kBonusTiles, player.bonus);
  bits(out, "favors", kFavorTiles, player.favors);
  bits<2>(out, "towns", kTownTiles, player.towns);
  bits(out, "actions_used", kOwnSpaces, player.used >> kActBon1);
  number(out, "ordination", player.ordination);
  array(out, "owed",
        std::array{player.owed.spades, player.owed.cult_steps, player.owed.tokens,
                   player.owed.unlocks});
  if (!out.skips(state.offer_count == 0, kOfferNumbers)) describe_offers(view, seat, out);
  if (out.skips(state.phase != Phase::kAuction, kAuctionNumbers)) return;

  // Of the sealed maxima, the viewer learns only their own and how many each player has given.
  const std::uint8_t maximum = state.bids(view.viewer).maxima[seat];
  const Bids bids = state.bids(seat);
  out.one_hot("holder", kMaxPlayers, view.place(bids.holder));
  number(out, "price", bids.price, kMany);
  number(out, "bids_given", kMaxPlayers - static_cast<int>(std::ranges::count(bids.maxima, kNoBid)),
         kFew);
  number(out, "viewer_bid", maximum == kNoBid ? 0 : maximum + 1, kMany);
}

template <bool kShowsFans, typename Out>
TM_FORCE_INLINE void describe_vector(const View& view, Out& out) {
  out.one_hot("seat", kMaxPlayers, view.viewer);
  describe_table(view, out);
  describe_turn(view.state.turn, out);
  if constexpr (kShowsFans) {
    describe_fan_turn(view.state, out);
    describe_pieces(view.state, out);
  }
  out.fetch_next();
  const Places order(view.state.order);
  const Places ring(view.state.ring);
  for (int place = 0; view.seated(place); ++place) {  // the absent stay 0
    out.group("player", place);
    describe_player(view, place, order, ring, out);
    if constexpr (kShowsFans) describe_holdings(view.state, view.seat(place), out);
    out.fetch_next();
  }
}

}  // namespace

ObservationLayout full_layout(Form form) {
  return survey(form, kMaxPlayers, [](const View& view, Surveyor& out) {
    describe_map(view, out);
    if (!view.shows_fans) return describe_vector<false>(view, out);
    describe_fan_map(view, out);
    describe_vector<true>(view, out);
  });
}

std::uint64_t write_full_planes(const View& view, PlaneSets& planes) noexcept {
  Writer writer(planes.data(), nullptr);
  describe_map(View{view}, writer);
  if (!view.shows_fans) return writer.changed;
  Writer rest = writer;  // apart, so that the first can stay in registers
  describe_fan_map(view, rest);
  return rest.changed;
}

void write_full_vector(const View& view, std::int16_t* vector, const std::int16_t* next) noexcept {
  if (view.shows_fans) {
    Writer writer(nullptr, vector, next);
    return describe_vector<true>(view, writer);
  }
  Writer writer(nullptr, vector, next);
  describe_vector<false>(View{view}, writer);
}

}  // namespace terra::observation
