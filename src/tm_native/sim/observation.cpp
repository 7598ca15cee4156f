#include "sim/observation.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "board/maps.hpp"
#include "rules/game.hpp"
#include "rules/queries.hpp"

// The layout is spelled out once, in the templates below. A Writer runs them to fill arrays and a
// Surveyor to name the parts, so the two cannot disagree.

namespace terra {
namespace {

constexpr int kFactionSlots = 40;  // with room for later factions
constexpr int kPhases = static_cast<int>(Phase::kOver) + 1;
constexpr int kDecisions = static_cast<int>(Decision::kEndTurn) + 1;
constexpr int kRuleOptions = 20;  // the bits below the leniencies
constexpr int kOwnSpaces = kActW - kActBon1 + 1;
constexpr int kOfferFlags = 5;

// Seats are told as places after the viewer, who is player 0.
struct View {
  const Board& board;
  const State& state;
  Seat viewer;

  [[nodiscard]] bool seated(int place) const noexcept { return place < state.player_count; }
  [[nodiscard]] Seat seat(int place) const noexcept {
    return static_cast<Seat>((viewer + place) % state.player_count);
  }
  [[nodiscard]] int place(Seat seat) const noexcept {
    return seat == kNobody ? -1 : (seat + state.player_count - viewer) % state.player_count;
  }
};

// Fills arrays that are already zero.
class Writer {
 public:
  Writer(const Board& board, std::uint8_t* planes, std::int16_t* vector) noexcept
      : board_(board), planes_(planes), vector_(vector) {}

  template <typename Hexes>
  void planes(const char* /*name*/, int count, Hexes hexes) noexcept {
    for (int i = 0; i < count; ++i, planes_ += kCells) {
      const Bitboard set = hexes(i) & board_.cells;
      mark(set.low, board_.cell_of.data());
      mark(set.high, board_.cell_of.data() + 64);
    }
  }
  template <typename Value>
  void numbers(const char* /*name*/, int count, Value value) noexcept {
    for (int i = 0; i < count; ++i) *vector_++ = static_cast<std::int16_t>(value(i));
  }
  void one_hot(const char* /*name*/, int count, int index) noexcept {
    if (index >= 0 && index < count) vector_[index] = 1;
    vector_ += count;
  }
  void group(const char* /*name*/, int /*number*/) noexcept {}

 private:
  void mark(std::uint64_t bits, const std::uint8_t* cell_of) const noexcept {
    std::uint8_t* const plane = planes_;
    for (; bits != 0; bits &= bits - 1) plane[cell_of[std::countr_zero(bits)]] = 1;
  }

  const Board& board_;
  std::uint8_t* planes_;
  std::int16_t* vector_;
};

class Surveyor {
 public:
  template <typename Hexes>
  void planes(const char* name, int count, Hexes /*hexes*/) {
    layout.planes.push_back({name, layout.plane_count, count});
    layout.plane_count += count;
  }
  template <typename Value>
  void numbers(const char* name, int count, Value /*value*/) {
    one_hot(name, count, 0);
  }
  void one_hot(const char* name, int count, int /*index*/) {
    layout.vector.push_back({prefix_ + name, layout.vector_size, count});
    layout.vector_size += count;
  }
  void group(const char* name, int number) { prefix_ = name + std::to_string(number) + "."; }

  ObservationLayout layout;

 private:
  std::string prefix_;
};

template <typename Out>
void number(Out& out, const char* name, int value) {
  out.numbers(name, 1, [&](int) { return value; });
}

template <typename Out>
void bits(Out& out, const char* name, int count, std::uint32_t set) {
  out.numbers(name, count, [&](int i) { return (set >> i) & 1U; });
}

template <typename Out, typename Array>
void array(Out& out, const char* name, const Array& values) {
  out.numbers(name, static_cast<int>(values.size()), [&](int i) { return values[i]; });
}

template <typename Out>
void plane(Out& out, const char* name, Bitboard hexes) {
  out.planes(name, 1, [&](int) { return hexes; });
}

Bitboard indented_rows(const Board& board) noexcept {
  Bitboard hexes;
  for (int row = board.first_row_is_long ? 1 : 0; row < kRows; row += 2) {
    for (int column = 0; column < kColumns; ++column) {
      hexes |= Bitboard::of(board.hex_of[row * kColumns + column]);
    }
  }
  return hexes;
}

template <typename Out>
void describe_map(const View& view, Out& out) {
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
  Bitboard made_home;
  for (const Hex hex : digging.made_home) made_home |= Bitboard::of(hex);

  out.planes("terrain", kLandTerrains, [&](int i) { return state.terrain[i]; });
  plane(out, "river", board.river);
  plane(out, "edge", board.edge);
  plane(out, "indented", indented_rows(board));
  out.planes("building", kBuildings, [&](int i) { return state.buildings[i]; });
  plane(out, "landscape", landscapes);
  plane(out, "town", towns);
  out.planes("owner", kMaxPlayers, [&](int i) { return owned[i]; });
  out.planes("reach", kMaxPlayers, [&](int i) { return reach[i]; });
  out.planes("bridge", static_cast<int>(bridges.size()), [&](int i) { return bridges[i]; });
  out.planes("bridge_end", kMaxPlayers, [&](int i) { return bridge_ends[i]; });
  plane(out, "made_home", made_home);
  plane(out, "off_home", Bitboard::of(digging.off_home));
  plane(out, "jump", Bitboard::of(digging.jump));
}

template <typename Out>
void describe_table(const View& view, Out& out) {
  const State& state = view.state;
  bits(out, "options", kRuleOptions, state.rules.options & ~kFirstLandscapeRules);
  out.one_hot("auction", 2, static_cast<int>(state.rules.auction) - 1);
  number(out, "variable_version", state.rules.variable_version);
  out.one_hot("final_tile", 4, static_cast<int>(state.final_tile) - 1);
  out.numbers("round_tiles", kRounds * kRoundTiles,
              [&](int i) { return state.round_tiles[i / kRoundTiles] == i % kRoundTiles; });
  out.one_hot("round", kRounds, state.round - 1);
  out.one_hot("round_tile", kRoundTiles, state.round > 0 ? state.round_tiles[state.round - 1] : -1);
  out.one_hot("phase", kPhases, static_cast<int>(state.phase));
  out.one_hot("decision", kDecisions - 1, static_cast<int>(decision(state)) - 1);
  number(out, "setup_step", state.setup_step);
  bits(out, "bonus_supply", kBonusTiles, state.bonus_supply);
  array(out, "bonus_coins", state.bonus_coins);
  out.numbers("favor_supply", kFavorTiles, [&](int i) { return favor_copies_left(state, i); });
  out.numbers("town_supply", kTownTiles, [&](int i) { return town_copies_left(state, i); });
  bits(out, "power_actions_used", kPowerActions, state.power_used);
  out.numbers("cult_slots_taken", 4 * kCults,
              [&](int i) { return state.slots[i / 4][i % 4] != kNobody; });
}

template <typename Out>
void describe_turn(const Turn& turn, Out& out) {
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
void describe_offers(const View& view, Seat seat, Out& out) {
  const Offer* oldest = nullptr;
  int count = 0;
  int power = 0;
  for (int i = 0; i < view.state.offer_count; ++i) {
    const Offer& offer = view.state.offers[i];
    if (offer.to != seat) continue;
    if (count++ == 0) oldest = &offer;
    power += offer.power;
  }
  array(out, "offers", std::array{count, power});
  number(out, "offer_power", oldest != nullptr ? oldest->power : 0);
  out.one_hot("offer_from", kMaxPlayers, oldest != nullptr ? view.place(oldest->from) : -1);
  bits(out, "offer_flags", kOfferFlags, oldest != nullptr ? oldest->flags : 0);
}

template <typename Out>
void describe_player(const View& view, int place, Out& out) {
  const State& state = view.state;
  const bool seated = view.seated(place);
  static constexpr Player kAbsent{};
  const Player& player = seated ? state.players[view.seat(place)] : kAbsent;
  const int seat = seated ? view.seat(place) : -1;
  const auto place_in = [&](const PerSeat<Seat>& seats) {
    return seated ? static_cast<int>(std::ranges::find(seats, seat) - seats.begin()) : -1;
  };
  const Goods next = seated ? income(state, view.seat(place)) : Goods{};

  number(out, "seated", seated);
  number(out, "to_move", state.current_player == seat);
  number(out, "has_turn", state.turn_player == seat);
  number(out, "passed", seated && state.has_passed(view.seat(place)));
  number(out, "passed_first", state.first_to_pass == seat);
  number(out, "dropped", seated && state.has_dropped(view.seat(place)));
  out.one_hot("order", kMaxPlayers, place_in(state.order));
  out.one_hot("ring", kMaxPlayers, place_in(state.ring));
  out.one_hot("faction", kFactionSlots, player.faction);
  out.one_hot("home", kLandTerrains, player.home);
  out.one_hot("color", kColors, player.color);
  bits(out, "unlocked", kColors, player.unlocked);
  number(out, "shifts", player.counter);
  number(out, "vp", player.vp);
  number(out, "coins", player.coins);
  number(out, "workers", player.workers);
  number(out, "priests", player.priests);
  array(out, "power", player.bowls);
  array(out, "income", std::array{next.coins, next.workers, next.priests, next.power});
  array(out, "cults", player.cults);
  number(out, "cult_priests", player.cult_priests);
  number(out, "keys", player.keys);
  number(out, "shipping", player.shipping);
  number(out, "digging", player.digging);
  number(out, "range", player.range);
  array(out, "buildings", player.built);
  number(out, "landscape", player.landscape != kNoHex);
  number(out, "bridges", static_cast<int>(std::ranges::count_if(player.bridges, [](Bridge bridge) {
           return bridge.upper != kNoHex;
         })));
  out.one_hot("bonus", kBonusTiles, player.bonus);
  bits(out, "favors", kFavorTiles, player.favors);
  out.numbers("towns", kTownTiles, [&](int i) { return player.copies(i); });
  bits(out, "actions_used", kOwnSpaces, player.used >> kActBon1);
  number(out, "ordination", player.ordination);
  array(out, "owed",
        std::array{player.owed.spades, player.owed.cult_steps, player.owed.tokens,
                   player.owed.unlocks});
  describe_offers(view, seated ? view.seat(place) : kNobody, out);

  // Of the sealed maxima, the viewer learns only their own and how many each player has given.
  const std::uint8_t maximum = seated ? state.bids(view.viewer).maxima[seat] : kNoBid;
  const Bids bids = seated ? state.bids(seat) : Bids{};
  out.one_hot("holder", kMaxPlayers, view.place(bids.holder));
  number(out, "price", bids.price);
  number(out, "bids_given",
         kMaxPlayers - static_cast<int>(std::ranges::count(bids.maxima, kNoBid)));
  number(out, "viewer_bid", maximum == kNoBid ? 0 : maximum + 1);
}

template <typename Out>
void describe(const View& view, Out& out) {
  describe_map(view, out);
  out.one_hot("seat", kMaxPlayers, view.viewer);
  describe_table(view, out);
  describe_turn(view.state.turn, out);
  for (int place = 0; place < kMaxPlayers; ++place) {
    out.group("player", place);
    describe_player(view, place, out);
  }
}

}  // namespace

const ObservationLayout& observation_layout() {
  static const ObservationLayout kLayout = [] {
    const Board board = built_in_board(kMaps[0].name);
    const State state = new_game(board, Setup{});
    Surveyor surveyor;
    describe(View{board, state, 0}, surveyor);
    return surveyor.layout;
  }();
  return kLayout;
}

void observe(const Board& board, const State& state, Seat viewer, std::uint8_t* planes,
             std::int16_t* vector) {
  const ObservationLayout& layout = observation_layout();
  std::fill_n(planes, layout.plane_count * kCells, std::uint8_t{0});
  std::fill_n(vector, layout.vector_size, std::int16_t{0});
  Writer writer(board, planes, vector);
  describe(View{board, state, viewer}, writer);
}

}  // namespace terra
