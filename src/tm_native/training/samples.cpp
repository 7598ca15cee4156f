#include "training/samples.hpp"

#include <stdexcept>

#include "board/maps.hpp"

namespace terra {

Setup Deal::setup() const {
  Rules rules{.variable_version = static_cast<std::uint8_t>(variable_version)};
  rules.set_all_options(options);
  return {.players = players, .rules = rules, .seed = seed};
}

void Deal::play(const Board& board, State& state, Action action) const noexcept {
  const int round = state.round;
  apply_unchecked(board, state, Payment::kAuto, action);
  if (state.round == round || state.round > windfalls) return;
  for (Seat seat = 0; seat < state.player_count; ++seat) {
    const unsigned luck = Rng(seed + seat).below(4);  // lasts the game
    Rng rng(seed + seat + std::uint64_t{kMaxPlayers} * state.round);
    Player& player = state.players[seat];
    player.workers = static_cast<std::int16_t>(player.workers + rng.below(1 + luck));
    player.coins = static_cast<std::int16_t>(player.coins + rng.below(1 + 2 * luck));
  }
}

const Board& Dealer::board(const Deal& deal) {
  static const std::vector<Board> built_in = [] {
    std::vector<Board> all;
    all.reserve(kMaps.size());
    for (const Map& map : kMaps) all.push_back(built_in_board(map.name));
    return all;
  }();
  if (deal.map >= built_in.size()) throw std::invalid_argument("a sample has an unknown map");
  if (deal.shuffle == 0) return built_in[deal.map];

  std::vector<std::string> rows = built_in[deal.map].rows;
  std::vector<char*> land;
  for (std::string& row : rows) {
    for (char& cell : row) {
      if (kColorLetters.find(cell) != std::string_view::npos) land.push_back(&cell);
    }
  }
  Rng rng(deal.shuffle);
  for (auto left = static_cast<unsigned>(land.size()); left > 1; --left) {
    std::swap(*land[left - 1], *land[rng.below(left)]);
  }
  shuffled_.clear();
  return shuffled_.emplace_back(std::move(rows));
}

void append_game(const SampledGame& game, std::vector<std::uint16_t>& words) {
  const auto put = [&](std::uint64_t number, unsigned size = 1) {
    for (unsigned i = 0; i < size; ++i)
      words.push_back(static_cast<std::uint16_t>(number >> (16 * i)));
  };
  const Deal& deal = game.deal;
  words.insert(words.end(), {deal.map, deal.shuffle, deal.players, deal.variable_version,
                             deal.converts, deal.windfalls});
  put(deal.options, 4);
  put(deal.seed, 4);
  put(game.decisions.size());
  auto share = game.shares.begin();
  for (const SampledDecision& decision : game.decisions) {
    words.insert(words.end(), {decision.action, decision.share_count});
    if (decision.share_count != 0) words.insert(words.end(), {decision.best, decision.played});
    for (int i = 0; i < decision.share_count; ++i, ++share) {
      words.insert(words.end(), {share->action, share->share});
    }
  }
}

void take_game(std::span<const std::uint16_t>& words, SampledGame& game) {
  const auto take = [&] {
    if (words.empty()) throw std::invalid_argument("the samples end in the middle of a game");
    const std::uint16_t word = words.front();
    words = words.subspan(1);
    return word;
  };
  const auto take_long = [&](unsigned size) {
    std::uint64_t number = 0;
    for (unsigned i = 0; i < size; ++i) number |= std::uint64_t{take()} << (16 * i);
    return number;
  };
  game.deal = {take(), take(), take(), take(), take(), take(), take_long(4), take_long(4)};
  game.decisions.resize(take());
  game.shares.clear();
  for (SampledDecision& decision : game.decisions) {
    decision = {take(), take()};
    if (decision.share_count == 0) continue;
    decision.best = take();
    decision.played = take();
    for (int i = 0; i < decision.share_count; ++i) game.shares.push_back({take(), take()});
  }
}

}  // namespace terra
