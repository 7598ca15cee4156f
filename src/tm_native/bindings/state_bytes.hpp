// Version 1 of the state bytes: little-endian numbers that mean the same on every platform.
//
// The order, widths and counts below are frozen, and so are the values of the enums. When State
// changes, only the names of its fields may change here; what version 1 cannot hold needs a
// version 2 beside it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "rules/state.hpp"

namespace terra {

inline constexpr std::size_t kStateBytes = 851;
inline constexpr std::size_t kFanStateBytes = kStateBytes + 1 + 29;

namespace bytes_v1 {

// Reads or writes each field in turn, as `Io::number` does.
template <typename Io>
class Layout {
 public:
  constexpr explicit Layout(Io& io) noexcept : io_(io) {}

  constexpr void state(State& it) {
    for (int terrain = 0; terrain < 9; ++terrain) hexes(it.terrain[terrain]);
    for (int building = 0; building < 5; ++building) hexes(it.buildings[building]);
    hexes(it.town_marks);
    for (int seat = 0; seat < 5; ++seat) player(it.players[seat]);
    options(it.rules.options);
    bytes(it.rules.auction, it.rules.variable_version);
    turn(it.turn);
    for (int index = 0; index < 21; ++index) offer(it.offers[index]);
    numbers<std::uint16_t>(it.bonus_supply);
    row<10>(it.bonus_coins);
    for (int cult = 0; cult < 4; ++cult) row<4>(it.slots[cult]);
    row<6>(it.round_tiles);
    bytes(it.final_tile, it.power_used, it.offer_count, it.player_count, it.round, it.phase);
    bytes(it.setup_step, it.fixed_vp, it.turn_player, it.first_to_pass, it.passed, it.dropped);
    row<5>(it.order);
    row<5>(it.ring);
  }

  // What version 2 adds for a game with the fan factions.
  constexpr void fan_part(State& it) {
    numbers<std::uint16_t>(it.rules.more);
    hexes(it.river_tokens);
    bytes(it.errand.town_sites, it.errand.hex);
    row<4>(it.errand.bytes);
    for (int seat = 0; seat < 5; ++seat) {
      Bids bids = it.players[seat].kept<Bids>();
      bytes(bids.spare);
      it.players[seat].keep(bids);
    }
  }

 private:
  // 0.1.0 left the bit of its own landscape rules clear, so a set bit stands for the later ones.
  constexpr void options(std::uint32_t& it) {
    const auto invert = [&it] { it ^= (it & kLandscapes) != 0 ? kFirstLandscapeRules : 0U; };
    invert();
    numbers<std::uint32_t>(it);
    invert();
  }

  constexpr void player(Player& it) {
    hexes(it.buildings);
    row<12, std::int16_t>(it.vp_by_source);
    numbers<std::int16_t>(it.vp, it.coins, it.workers);
    numbers<std::uint16_t>(it.favors, it.towns, it.used);
    bytes(it.owed.spades, it.owed.cult_steps, it.owed.tokens, it.owed.unlocks, it.priests);
    row<3>(it.bowls);
    row<4>(it.cults);
    bytes(it.keys, it.faction, it.home, it.color, it.unlocked);
    bytes(it.shipping, it.digging, it.range, it.bonus);
    for (int index = 0; index < 3; ++index) bytes(it.bridges[index].upper, it.bridges[index].lower);
    bytes(it.landscape, it.ordination, it.counter);
    Bids bids = it.kept<Bids>();
    row<5>(bids.maxima);
    bytes(bids.holder, bids.price);
    it.keep(bids);
  }

  constexpr void turn(Turn& it) {
    Choices& choices = it.choices;
    bytes(choices.favors, choices.towns, choices.bridges, choices.ravens, choices.cult_due);
    bytes(choices.tokens_due, choices.grant, choices.volcano);
    Digging& digging = it.digging;
    bytes(digging.hexes_left, digging.may_buy, digging.bought, digging.extras, digging.jump);
    bytes(digging.off_home);
    row<3>(digging.made_home);
    bytes(it.started, it.actions_left, it.held_back);
  }

  constexpr void offer(Offer& it) {
    Seat from = it.from;
    Seat to = it.to;
    bytes(from, to, it.power, it.flags);
    it.address(from, to);
  }

  constexpr void hexes(Bitboard& it) { numbers<std::uint64_t>(it.low, it.high); }

  template <int kCount, typename Stored = std::uint8_t, typename Row>
  constexpr void row(Row& it) {
    for (int index = 0; index < kCount; ++index) numbers<Stored>(it[index]);
  }

  template <typename... Fields>
  constexpr void bytes(Fields&... fields) {
    numbers<std::uint8_t>(fields...);
  }

  template <typename Stored, typename... Fields>
  constexpr void numbers(Fields&... fields) {
    static_assert(((sizeof(Fields) == sizeof(Stored)) && ...), "a field has changed its width");
    ((fields = static_cast<Fields>(io_.number(static_cast<Stored>(fields)))), ...);
  }

  Io& io_;
};

struct Reader {
  const unsigned char* next;

  template <typename Stored>
  constexpr Stored number(Stored /*old*/) noexcept {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < sizeof(Stored); ++i) bits |= std::uint64_t{*next++} << (8 * i);
    return static_cast<Stored>(bits);
  }
};

struct Writer {
  char* next;

  template <typename Stored>
  constexpr Stored number(Stored value) noexcept {
    for (std::size_t i = 0; i < sizeof(Stored); ++i) {
      *next++ = static_cast<char>(static_cast<std::uint64_t>(value) >> (8 * i));
    }
    return value;
  }
};

static_assert([] {
  std::array<char, kStateBytes> bytes{};
  Writer writer{bytes.data()};
  State state;
  Layout(writer).state(state);
  return writer.next == bytes.data() + bytes.size();
}());

}  // namespace bytes_v1

// Version 2 adds one byte, State::forfeited, and with the fan factions their part. It is written
// only where version 1 will not do.
[[nodiscard]] inline std::string write_state(State state) {
  std::string bytes(kFanStateBytes, '\0');
  bytes_v1::Writer writer{bytes.data()};
  bytes_v1::Layout(writer).state(state);
  writer.number(state.forfeited);
  bytes_v1::Layout(writer).fan_part(state);
  if (state.rules.more == 0) bytes.resize(kStateBytes + (state.forfeited != 0 ? 1 : 0));
  return bytes;
}

[[nodiscard]] constexpr bool is_state_size(std::size_t size) noexcept {
  return size == kStateBytes || size == kStateBytes + 1 || size == kFanStateBytes;
}

// `size` must pass is_state_size(). The result is not yet validated.
[[nodiscard]] inline State read_state(const unsigned char* bytes, std::size_t size) noexcept {
  State state;
  bytes_v1::Reader reader{bytes};
  bytes_v1::Layout(reader).state(state);
  if (size > kStateBytes) state.forfeited = reader.number(state.forfeited);
  if (size == kFanStateBytes) bytes_v1::Layout(reader).fan_part(state);
  return state;
}

}  // namespace terra
