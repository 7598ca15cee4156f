#include "board/maps.hpp"

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace terra {

Board built_in_board(std::string_view name) {
  for (const Map& map : kMaps) {
    if (map.name != name) continue;
    std::vector<std::string> rows(1);
    for (const char letter : map.layout) {
      if (letter == ' ') {
        rows.emplace_back();
      } else {
        rows.back() += letter;
      }
    }
    // Ledgers letter a map that opens with a short row from B.
    const char first_row = rows[0].size() < rows[1].size() ? 'B' : 'A';
    return Board(std::move(rows), first_row);
  }
  throw std::invalid_argument("no built-in board is named '" + std::string(name) + "'");
}

}  // namespace terra
