// What makes two positions the same. VP by source is history, and plays no part.
#include <cstddef>
#include <cstring>

#include "rules/game.hpp"

namespace terra {
namespace {

// The words that a key mixes. Users store keys, so they stand as in the first release: the map,
// the players, the rules and the turn, four bytes for each offer, and the rest.
using Words = std::array<std::uint64_t, 128>;

class WordWriter {
 public:
  explicit WordWriter(Words& words) noexcept : next_(reinterpret_cast<std::byte*>(words.data())) {}

  template <typename... Fields>
  void operator()(const Fields&... fields) noexcept {
    ((std::memcpy(next_, &fields, sizeof fields), next_ += sizeof fields), ...);
  }

 private:
  std::byte* next_;
};

// Every supported platform is little-endian, so a key is the same everywhere.
Words words_of(const State& it) noexcept {
  static_assert(sizeof(Player) == 112 && sizeof(Rules) == 8 && sizeof(Turn) == 20);
  Words words;
  WordWriter write(words);
  write(it.terrain, it.buildings, it.town_marks, it.occupied, it.neighbored, it.bridge_ends);
  for (Player player : it.players) {
    player.vp_by_source = {};
    player.own = std::bit_cast<std::uint64_t>(player.kept<Bids>());
    write(player);
  }
  std::array<std::array<std::uint8_t, 4>, kMaxOffers> offers{};
  for (int index = 0; index < it.offer_count; ++index) {
    const Offer& offer = it.offers[index];
    offers[index] = {offer.from, offer.to, offer.power, offer.flags};
  }
  Rules rules = it.rules;
  rules.options &= ~kFirstLandscapeRules;  // a stored game keeps the key that it had
  write(rules, it.turn, offers, it.bonus_supply, it.favor_supply, it.open_slots);
  write(it.bonus_coins, it.slots, it.round_tiles, it.final_tile, it.towns_left, it.power_used);
  write(it.offer_count, it.player_count, it.round, it.phase, it.setup_step, it.fixed_vp);
  write(it.turn_player, it.current_player, it.first_to_pass, it.passed, it.dropped);
  write(it.order, it.ring, it.forfeited, std::uint8_t{0});
  return words;
}

State without_history(State state) noexcept {
  for (Player& player : state.players) player.vp_by_source = {};
  return state;
}

}  // namespace

std::uint64_t position_key(const Board& board, const State& state) noexcept {
  const Words words = words_of(state);
  std::uint64_t a = board.key;
  std::uint64_t b = 1;
  std::uint64_t c = 2;
  std::uint64_t d = 3;
  for (std::size_t i = 0; i < words.size(); i += 4) {
    a = mix(a ^ words[i]) + i;
    b = mix(b ^ words[i + 1]) + i + 1;
    c = mix(c ^ words[i + 2]) + i + 2;
    d = mix(d ^ words[i + 3]) + i + 3;
  }
  if (state.rules.has(kFanFactions)) {
    const Errand& errand = state.errand;
    a = mix(a ^ state.river_tokens.low);
    b = mix(b ^ state.river_tokens.high);
    c = mix(c ^ errand.memo());
    d = mix(d ^ (256U * errand.town_sites + errand.hex));
  }
  return mix(mix(mix(a + mix(b)) + c) + d);
}

bool same_position(const State& a, const State& b) noexcept {
  const State left = without_history(a);
  const State right = without_history(b);
  return std::memcmp(&left, &right, sizeof(State)) == 0;
}

}  // namespace terra
