// Each piece of the Changelings has one of their three colours, A, B or C. Pieces wait in rows: the
// next one built is the first, and one that comes back goes to the front. A dwelling needs a hex of
// its colour, and an upgrade a piece of the old one's. With their stronghold they have a ninth
// dwelling, whose space gives workers while it is empty. Their spades go the short way round.
//
// `color` is A, `counter` is B + 1, and `unlocked` holds all three.
#pragma once

#include "rules/factions/fans.hpp"

namespace terra::TM_ISA {
namespace changelings {

// A row holds two bits for each piece, the first one lowest: 1 for A, 2 for B, 3 for C.
constexpr std::uint16_t row_of(std::string_view letters) noexcept {
  unsigned row = 0;
  for (auto letter = letters.rbegin(); letter != letters.rend(); ++letter)
    row = 4 * row + (*letter - 'A' + 1);
  return static_cast<std::uint16_t>(row);
}

struct Pieces {
  std::array<std::uint16_t, 3> rows{row_of("ABCABCAB"), row_of("ACBA"),
                                    row_of("CAB")};  // by Building
  std::uint16_t ninth = row_of("C");
};
inline constexpr unsigned kStrongholdPiece = row_of("B");
inline constexpr unsigned kSanctuaryPiece = row_of("A");
inline constexpr Goods kNinthIncome{.workers = 2};

constexpr int length_of(unsigned row) noexcept { return (std::bit_width(row) + 1) / 2; }

inline unsigned pop(std::uint16_t& row) noexcept { return std::exchange(row, row / 4) % 4U; }

inline void push(std::uint16_t& row, unsigned piece) noexcept {
  row = static_cast<std::uint16_t>(4 * row + piece);
}

// No colour for 0, or for one that they have yet to pick.
inline Terrain color_of(const Player& player, unsigned piece) noexcept {
  if (piece == 1) return player.color;
  if (piece == 0 || player.counter == 0) return kNoTerrain;
  const auto second = static_cast<Terrain>(player.counter - 1);
  const unsigned third = player.unlocked & ~(bit(player.color) | bit(second));
  if (piece == 2) return second;
  return third == 0 ? kNoTerrain : static_cast<Terrain>(std::countr_zero(third));
}

// 0 for a colour that is not theirs.
inline unsigned piece_of(const Player& player, int color) noexcept {
  unsigned piece = 3;
  while (piece != 0 && (color >= kColors || color_of(player, piece) != color)) --piece;
  return piece;
}

inline unsigned next_piece(const Player& player, Building building) noexcept {
  if (building > kTemple) return building == kStronghold ? kStrongholdPiece : kSanctuaryPiece;
  return player.kept<Pieces>().rows[building] % 4U;
}

inline unsigned ninth_piece(const Player& player) noexcept {
  return player.built[kStronghold] != 0 ? player.kept<Pieces>().ninth : 0;
}

inline void on_color(Player& player, Terrain color) noexcept {
  if (std::has_single_bit(player.unlocked)) player.counter = static_cast<std::uint8_t>(color + 1);
  set_bits(player.unlocked, bit(color));
}

TM_INLINE unsigned start_colors(const Player& player) noexcept { return player.unlocked; }

inline unsigned dwelling_colors(const Player& player) noexcept {
  return (bit(color_of(player, next_piece(player, kDwelling))) |
          bit(color_of(player, ninth_piece(player)))) &
         kAllColors;
}

inline bool has_dwelling(const Player& player) noexcept { return dwelling_colors(player) != 0; }

inline Terrain next_color(const Player& player) noexcept {
  const unsigned piece = next_piece(player, kDwelling);
  const Terrain color = color_of(player, piece != 0 ? piece : ninth_piece(player));
  return color == kNoTerrain ? player.home : color;
}

inline bool list_start(const Listing& list) noexcept {
  if (list.state.phase != Phase::kDwellings) return false;
  list_hexes(list, list.board.colors[next_color(list.player)] - list.state.occupied, kBuildBit);
  return true;
}

inline void on_first_dwelling(Player& player) noexcept {
  Pieces pieces = player.kept<Pieces>();
  pop(pieces.rows[kDwelling]);
  player.keep(pieces);
}

inline Goods income(const Player& player, Goods usual) noexcept {
  if (player.built[kStronghold] == 0 || player.kept<Pieces>().ninth != 0) return usual;
  const auto& track = kIncomeTracks[player.faction].dwellings;
  const int built = player.built[kDwelling];
  return usual + unpacked(track[built]) * -1 + unpacked(track[std::max(built - 1, 0)]) +
         kNinthIncome;
}

inline int spades_for(Terrain from, Terrain to) noexcept { return wheel_distance(from, to); }

inline void list_terraform(const Listing& list, bool converts, bool plain) noexcept {
  const auto& [board, state, player, moves] = list;
  const Digging& digging = state.turn.digging;
  const SpadeBudget budget = spade_budget(list, purse_of(player, converts), converts, plain);
  const int least = digging.bought != 0 ? player.owed.spades : 1;
  const unsigned targets = digging.off_home == kNoHex ? kAllColors : player.unlocked;
  const unsigned fit = dwelling_colors(player);
  const Terrain next = next_color(player);
  const Bitboard open = spade_targets(board, state, player);
  for (int from = 0; from < kColors; ++from) {
    const bool is_fit = (fit & bit(from)) != 0;
    std::uint32_t planes = is_fit && plain && budget.with_dwelling >= 0 ? kBuildBit : 0;
    for (int to = 0; to < kColors; ++to) {
      const int spades = wheel_distance(from, to);
      if (spades < least || spades > budget.spades || (targets & bit(to)) == 0) continue;
      planes |= bit(kTransformPlane + to);
      if (to == next && !is_fit && spades <= budget.with_dwelling) planes |= kBuildBit;
    }
    list_hexes(list, open & state.terrain[from], planes);
  }
}

inline Bitboard upgradable(const Board& /*board*/, const State& state, const Player& player,
                           Building to) noexcept {
  const Terrain color = color_of(player, next_piece(player, to));
  return color == kNoTerrain ? Bitboard{} : state.terrain[color];
}

// Where the ninth space would do as well as the row, the row is used until they have chosen.
inline void on_building(const Play& play, Player& player, Building building, Hex hex) {
  Pieces pieces = player.kept<Pieces>();
  const unsigned piece = piece_of(player, terrain_of(play.state, hex));
  std::uint16_t& dwellings = pieces.rows[kDwelling];
  if (building == kDwelling) {
    if (dwellings % 4U == piece && ninth_piece(player) == piece)
      grant(play, player, Grant::kTakePiece);
    pop(dwellings % 4U == piece ? dwellings : pieces.ninth);
  } else if (building == kTradingPost) {
    const bool is_full = length_of(dwellings) == kPieces[kDwelling];
    if (!is_full && pieces.ninth == 0) grant(play, player, Grant::kReturnPiece);
    push(is_full ? pieces.ninth : dwellings, piece);
  } else {
    push(pieces.rows[kUpgradedFrom[building]], piece);
  }
  if (building == kTradingPost || building == kTemple) pop(pieces.rows[building]);
  player.keep(pieces);
}

inline void list_choices(const Listing& list, bool /*converts*/) noexcept {
  if (list.state.turn.choices.grant != Grant::kNone) list.rare_ids(id::kPiece, 3);
}

inline void take_step(Play& play, Seat seat, Decoded move) noexcept {
  Player& player = play.state.players[seat];
  Pieces pieces = player.kept<Pieces>();
  if (move.index != 0 && play.state.turn.choices.grant == Grant::kTakePiece) {
    push(pieces.rows[kDwelling], pop(pieces.ninth));
  } else if (move.index != 0) {
    push(pieces.ninth, pop(pieces.rows[kDwelling]));
  }
  player.keep(pieces);
  fans::close_grant(play.state);
}

inline Bounds bounds(const State& /*state*/, const Player& /*player*/) noexcept {
  return {.counter = kColors,
          .unlocks_colors = true,
          .grants = fans::grant_bit(Grant::kTakePiece) | fans::grant_bit(Grant::kReturnPiece),
          .more_dwellings = 1,
          .keeps_data = true};
}

inline const char* fault(const Board& board, const State& state, const Player& player) noexcept {
  const Pieces pieces = player.kept<Pieces>();
  if (pieces.ninth > 3 || (pieces.ninth == 0 && player.built[kStronghold] == 0))
    return "their ninth dwelling needs their stronghold";
  for (const Building kind : {kDwelling, kTradingPost, kTemple}) {
    const int in_play = player.built[kind] - (kind == kDwelling && pieces.ninth == 0 ? 1 : 0);
    if (in_play + length_of(pieces.rows[kind]) != kPieces[kind])
      return "their rows must hold the pieces that are not on the map";
    for (unsigned row = pieces.rows[kind]; row != 0; row /= 4) {
      if (row % 4 == 0) return "each piece in their rows must have one of their colours";
    }
  }
  for (const Hex hex : player.buildings) {
    if (piece_of(player, terrain_of(state, hex)) == 0)
      return "each of their buildings must stand on one of their colours";
  }
  const Grant open = fans::open_grant(state, player);
  const int waiting = length_of(pieces.rows[kDwelling]);
  if ((open == Grant::kTakePiece && (ninth_piece(player) == 0 || waiting == kPieces[kDwelling])) ||
      (open == Grant::kReturnPiece && (pieces.ninth != 0 || waiting == 0))) {
    return "their ninth space leaves nothing to choose";
  }
  if (state.phase > Phase::kDwellings) return nullptr;
  for (unsigned row = pieces.rows[kDwelling], due = player.built[kDwelling];
       due < player.board().dwellings; ++due, row /= 4) {
    const Terrain color = color_of(player, row % 4);
    if (color != kNoTerrain && (board.colors[color] - state.occupied).none())
      return "no hex is left for their starting dwellings";
  }
  return nullptr;
}

inline void show(const Player& player, Holdings& holdings) noexcept {
  const Pieces pieces = player.kept<Pieces>();
  const auto spell = [&](auto& colors, std::uint16_t row) {
    for (std::int16_t& color : colors) color = color_of(player, pop(row));
  };
  spell(holdings.colors, row_of("ABC"));
  spell(holdings.dwellings, pieces.rows[kDwelling]);
  spell(holdings.posts, pieces.rows[kTradingPost]);
  spell(holdings.temples, pieces.rows[kTemple]);
  holdings.ninth = color_of(player, pieces.ninth % 4U);
}

// The first row without a piece for each of `built`: the first of its colour, or else the first.
inline std::uint16_t row_without(const State& state, const Player& player, std::uint16_t row,
                                 Bitboard built) noexcept {
  for (const Hex hex : built) {
    const unsigned piece = piece_of(player, terrain_of(state, hex));
    int place = length_of(row) - 1;
    for (int at = place; at >= 0; --at) {
      if ((row >> (2 * at)) % 4U == piece) place = at;
    }
    const unsigned before = bit(2 * std::max(place, 0)) - 1;
    row = static_cast<std::uint16_t>((row & before) | ((row / 4U) & ~before));
  }
  return row;
}

inline void restore(const State& state, Player& player, const Holdings& given) noexcept {
  if (color_of(player, 3) == kNoTerrain) return;
  Pieces pieces;
  const auto read = [&](Building kind, const auto& colors) {
    std::uint16_t& row = pieces.rows[kind];
    Bitboard built = player.buildings & state.buildings[kind];
    if (kind == kDwelling && pieces.ninth == 0) built = built.without_first();
    row = colors[0] == Holdings::kNotGiven ? row_without(state, player, row, built) : 0;
    for (auto color = colors.rbegin(); colors[0] != Holdings::kNotGiven && color != colors.rend();
         ++color)
      push(row, piece_of(player, *color));
  };
  if ((player.buildings & state.buildings[kDwelling]).count() > kPieces[kDwelling])
    pieces.ninth = 0;
  if (given.ninth != Holdings::kNotGiven)
    pieces.ninth = static_cast<std::uint16_t>(piece_of(player, given.ninth));
  read(kDwelling, given.dwellings);
  read(kTradingPost, given.posts);
  read(kTemple, given.temples);
  player.keep(pieces);
}

}  // namespace changelings

template <>
inline constexpr Abilities kAbilities<kChangelings>{
    .on_color = changelings::on_color,
    .list_start = changelings::list_start,
    .on_first_dwelling = changelings::on_first_dwelling,
    .income = changelings::income,
    .start_colors = changelings::start_colors,
    .dwelling_colors = changelings::dwelling_colors,
    .next_color = changelings::next_color,
    .has_dwelling = changelings::has_dwelling,
    .upgradable = changelings::upgradable,
    .spades_for = changelings::spades_for,
    .list_terraform = changelings::list_terraform,
    .list_choices = changelings::list_choices,
    .take_step = changelings::take_step,
    .on_building = changelings::on_building,
    .bounds = changelings::bounds,
    .fault = changelings::fault,
    .show = changelings::show,
    .restore = changelings::restore,
};

}  // namespace terra::TM_ISA
