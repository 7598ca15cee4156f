// An action id in the terms of a command: what it is about, and how much.
#pragma once

#include <optional>

#include "rules/action.hpp"

namespace terra {

struct ActionParts {
  Kind kind = Kind::kUnused;
  int subject = 0;  // the number of a tile, cult, terrain, building, position, ...
  int amount = 0;   // steps, workers, tokens, a price or a second cult; 0 for kinds that have none
  int cell = 0;

  friend constexpr bool operator==(const ActionParts&, const ActionParts&) noexcept = default;
};

[[nodiscard]] constexpr ActionParts parts_of(Action action) noexcept {
  constexpr int kBidsPerPosition = 64;
  const auto [kind, cell, index] = kDecoded[action];
  switch (kind) {
    case Kind::kSend: return {kind, index / 3, index % 3 + 1};
    case Kind::kCultSteps: return {kind, index % kCults, index / kCults + 1};
    case Kind::kBid: return {kind, index / kBidsPerPosition, index % kBidsPerPosition};
    case Kind::kSwap: return {kind, kCultPairs[index][0], kCultPairs[index][1]};
    case Kind::kBurn:
    case Kind::kMoveTokens:
    case Kind::kOrdain: return {kind, 0, index + 1};
    default: return {kind, index, 0, cell};
  }
}

// The inverse of parts_of(); nothing if no action has these parts.
[[nodiscard]] constexpr std::optional<Action> action_of(const ActionParts& parts) noexcept {
  const auto is_it = [&](int action) {
    return kDecoded[action].kind == parts.kind && parts_of(static_cast<Action>(action)) == parts;
  };
  for (int action = id::kOnHex + parts.cell; action < kNumActions; action += kCells) {
    if (is_it(action)) return static_cast<Action>(action);
  }
  for (int action = 0; action < id::kOnHex; ++action) {
    if (is_it(action)) return static_cast<Action>(action);
  }
  return {};
}

}  // namespace terra
