#include "board/board.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <utility>

namespace terra {
namespace {

void check_shape(const std::vector<std::string>& rows, char first_row) {
  if (rows.size() < 2 || rows.size() > kRows) {
    throw std::invalid_argument("a board has 2 to 9 rows, not " + std::to_string(rows.size()));
  }
  if (first_row != 'A' && first_row != 'B') {
    throw std::invalid_argument("a board's first row is lettered A or B");
  }
  const std::size_t longer = std::max(rows[0].size(), rows[1].size());
  const std::size_t shorter = std::min(rows[0].size(), rows[1].size());
  for (std::size_t y = 0; y < rows.size(); ++y) {
    const std::string place = "row " + std::to_string(y + 1);
    if (rows[y].empty() || rows[y].size() > kColumns) {
      throw std::invalid_argument(place + " must have 1 to 13 cells");
    }
    if (y > 0 && (longer != shorter + 1 || rows[y].size() != rows[y % 2].size())) {
      throw std::invalid_argument(place + ": row lengths must alternate between n and n - 1");
    }
    if (rows[y].find_first_not_of("YUKBGSRIN") != std::string::npos) {
      throw std::invalid_argument(place + " has a letter other than Y U K B G S R I N");
    }
  }
}

void lay_cells(Board& board) {
  board.hex_of.fill(kNoHex);
  std::vector<Bitboard> filled_rows;
  for (int y = 0; y < static_cast<int>(board.rows.size()); ++y) {
    const int indent = (y % 2 == 0) == board.first_row_is_long ? 0 : 1;
    Bitboard row;
    Hex last = kNoHex;
    for (int column = 0; column < static_cast<int>(board.rows[y].size()); ++column) {
      const char letter = board.rows[y][column];
      if (letter == 'N') continue;
      last = static_cast<Hex>((27 * y + 2 * column + indent + 1) / 2);
      board.cell_of[last] = static_cast<std::uint8_t>(y * kColumns + column);
      board.hex_of[y * kColumns + column] = last;
      row |= Bitboard::of(last);
      (letter == 'I' ? board.river : board.colors[kColorLetters.find(letter)]) |=
          Bitboard::of(last);
    }
    if (row.none()) continue;
    board.cells |= row;
    board.edge |= Bitboard::of(row.first()) | Bitboard::of(last);
    filled_rows.push_back(row);
  }
  if (!filled_rows.empty()) board.edge |= filled_rows.front() | filled_rows.back();
  board.land = board.cells - board.river;
  board.shore = around(board.river) & board.land;
  board.scarcest_shore = kCells;
  for (const Bitboard color : board.colors) {
    board.scarcest_shore = std::min(board.scarcest_shore, (color & board.shore).count());
  }
}

void measure_ranges(Board& board, Hex hex) {
  const Bitboard self = Bitboard::of(hex);
  board.neighbors[hex] = around(self) & board.cells;
  Bitboard chain = board.neighbors[hex] & board.river;
  for (int level = 1; level <= kMaxShipping; ++level) {
    board.shipping[level][hex] = (around(chain) & board.cells) - self;
    chain |= board.shipping[level][hex] & board.river;
  }
  for (const Hex other : board.land - self) {
    for (int range = board.distance(hex, other); range <= kMaxJump; ++range) {
      board.within[range][hex] |= Bitboard::of(other);
    }
  }
}

void find_bridge_sites(Board& board, Hex upper) {
  for (std::size_t span = 0; span < kBridgeSpans.size(); ++span) {
    const unsigned far = upper + kBridgeSpans[span];
    if (far >= kHexBits) continue;
    const auto lower = static_cast<Hex>(far);
    // The distance rules out a span that wraps round the side of the board.
    if (!board.land.has(lower) || board.distance(upper, lower) != 2) continue;
    const Bitboard flanks = board.neighbors[upper] & board.neighbors[lower];
    if (flanks.none()) continue;
    const bool spans_river = (flanks & board.land).none();
    if (spans_river) board.bridge_sites[span] |= Bitboard::of(upper);
    (spans_river || flanks.count() == 2 ? board.tower_sites : board.rim_sites)[span] |=
        Bitboard::of(upper);
  }
}

char upper_case(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }

}  // namespace

Board::Board(std::vector<std::string> layout, char first_letter)
    : rows(std::move(layout)), first_row(first_letter) {
  check_shape(rows, first_row);
  first_row_is_long = rows[0].size() > rows[1].size();
  lay_cells(*this);
  for (const Hex hex : cells) measure_ranges(*this, hex);
  for (const Hex hex : land) find_bridge_sites(*this, hex);

  key = 0xcbf29ce484222325U;  // FNV-1a
  for (const std::string& text : rows) {
    for (const char letter : text + first_row) {
      key = (key ^ static_cast<unsigned char>(letter)) * 0x100000001b3U;
    }
  }
}

std::string Board::name(Hex hex) const {
  if (hex >= kHexBits || !cells.has(hex)) return {};
  int before = 0;
  if (river.has(hex)) {
    for (const Hex other : river) before += other < hex ? 1 : 0;
    return std::to_string(before).insert(0, 1, 'r');
  }
  for (int cell = row(hex) * kColumns; cell < cell_of[hex]; ++cell) {
    before += land.has(hex_of[cell]) ? 1 : 0;
  }
  return static_cast<char>(first_row + row(hex)) + std::to_string(before + 1);
}

Hex Board::find(std::string_view wanted) const {
  const auto same = [](char a, char b) { return upper_case(a) == upper_case(b); };
  for (const Hex hex : cells) {
    if (std::ranges::equal(name(hex), wanted, same)) return hex;
  }
  return kNoHex;
}

int Board::half_column(Hex hex) const noexcept {
  const bool is_long = (row(hex) % 2 == 0) == first_row_is_long;
  return 2 * (cell_of[hex] % kColumns) + (is_long ? 0 : 1);
}

int Board::distance(Hex a, Hex b) const noexcept {
  const int dx = std::abs(half_column(a) - half_column(b));
  const int dy = std::abs(row(a) - row(b));
  return dy + std::max(0, (dx - dy) / 2);
}

}  // namespace terra
