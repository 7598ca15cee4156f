#include "rules/invariants.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "rules/engine.hpp"
#include "rules/validate.hpp"

namespace terra {
namespace {

// Far more than any game takes.
constexpr std::size_t kMostActions = 100'000;

bool is_identical(const State& a, const State& b) { return std::memcmp(&a, &b, sizeof a) == 0; }

// What the trace accounts for, by Asset; the cults and VP by source come after those.
using Account = std::array<int, 5 + kCults + kVpSources>;
constexpr int kPowerEntry = static_cast<int>(Asset::kPower);
constexpr int kTokenEntry = static_cast<int>(Asset::kTokens);
constexpr int kFirstCultEntry = static_cast<int>(Asset::kSteps);
constexpr int kFirstVpEntry = kFirstCultEntry + kCults;

Account account_of(const Player& player) {
  Account account{player.coins, player.workers, player.priests,
                  player.bowls[1] + 2 * player.bowls[2], player.tokens()};
  std::ranges::copy(player.cults, account.begin() + kFirstCultEntry);
  std::ranges::copy(player.vp_by_source, account.begin() + kFirstVpEntry);
  return account;
}

void book(Account& account, const Effect& effect) {
  if (effect.kind == EffectKind::kScored) account[kFirstVpEntry + effect.what] += effect.amount;
  if (effect.kind == EffectKind::kBurned) account[kTokenEntry] -= effect.amount;
  const bool paid = effect.kind == EffectKind::kPaid;
  const auto asset = static_cast<Asset>(effect.what);
  if ((!paid && effect.kind != EffectKind::kGained) || asset == Asset::kSpades) return;
  const int change = paid ? -effect.amount : effect.amount;
  account[effect.what + (asset == Asset::kSteps ? effect.where : 0)] += change;
  if (asset == Asset::kPower && paid) account[kPowerEntry] += change;  // it goes down two bowls
  if (asset == Asset::kTokens) account[kPowerEntry] += change * effect.where;
}

// Nothing comes or goes unreported, so power tokens are conserved too.
bool trace_adds_up(const State& before, const State& after, const Log& log) {
  for (Seat seat = 0; seat < before.player_count; ++seat) {
    Account account = account_of(before.players[seat]);
    for (const Effect& effect : log.trace) {
      if (effect.seat == seat) book(account, effect);
    }
    if (account != account_of(after.players[seat])) return false;
  }
  return true;
}

// Each town has a mark, and a tile that is held or being chosen.
int marks_without_tiles(const State& state) {
  int marks = state.town_marks.count() + state.errand.town_sites - state.turn.choices.towns;
  for (const Player& player : state.players) {
    for (int town = 0; town < kTownTiles; ++town) marks -= player.copies(town);
  }
  return marks;
}

// Each key comes from a town tile, and is unused or holds a marker on 10.
int keys_without_tiles(const State& state, const Player& player) {
  auto keys = player.keys + static_cast<int>(std::ranges::count(player.cults, kCultTop));
  for (int town = 0; town < kTownTiles; ++town)
    keys -= player.copies(town) * portable::keys_of(state, town);
  if (&player == &state.players[state.turn_player])
    keys -= state.turn.choices.towns * portable::early_keys(state);
  return keys;
}

const char* lost_piece(const Board& board, const State& before, const State& after, Action action) {
  using portable::bonus_tiles_in_play;
  const bool is_seated = before.phase <= Phase::kAuction && after.phase > Phase::kAuction;
  if (is_seated ? std::popcount(bonus_tiles_in_play(after)) != portable::bonus_tiles_needed(after)
                : bonus_tiles_in_play(before) != bonus_tiles_in_play(after)) {
    return "bonus tiles";
  }
  if (marks_without_tiles(before) != marks_without_tiles(after)) return "town tiles";
  const Decoded move = kDecoded[action];
  for (Seat seat = 0; seat < before.player_count; ++seat) {
    const Player& old = before.players[seat];
    const Player& now = after.players[seat];
    const auto own = [&](Kind kind) { return seat == before.current_player && move.kind == kind; };
    const bool builds =
        own(Kind::kBuild) || own(Kind::kLandscape) || (own(Kind::kUpgrade) && before.round == 0);
    const Bitboard added = builds ? Bitboard::of(board.hex_of[move.cell]) : Bitboard{};
    if (own(Kind::kChoose) && before.turn.choices.grant == Grant::kFlow
            ? now.built != old.built
            : (old.buildings & added).any() || now.buildings != (old.buildings | added)) {
      return "buildings";
    }
    const int favors = (own(Kind::kFavor) ? 1 : 0) - (own(Kind::kReturnFavor) ? 1 : 0);
    if (!is_seated && now.favors != old.favors + (favors == 0 ? 0 : favors * (1 << move.index)))
      return "favor tiles";
    const bool takes_slot = own(Kind::kSend) && move.index % 3 != 0;
    if (now.cult_priests != old.cult_priests + (takes_slot ? 1 : 0)) return "priests";
    if (keys_without_tiles(before, old) != keys_without_tiles(after, now)) return "keys";
  }
  return nullptr;
}

std::string check_replay(const Board& board, const State& before, const State& after,
                         const Log& log) {
  State state = before;
  Log replayed;
  for (const Step& step : log.steps) {
    const std::string refusal = apply_recorded(board, state, step, &replayed);
    if (!refusal.empty()) return "the logged steps do not replay: " + refusal;
  }
  if (!is_identical(state, after)) return "the logged steps replay to another position";
  return trace_adds_up(before, after, replayed) ? "" : "the trace does not add up to the change";
}

}  // namespace

std::string check_invariants(const Board& board, const State& state) {
  if (std::string fault = validate(board, state); !fault.empty()) return fault;
  State fresh = state;
  refresh(board, fresh);
  resume(board, fresh);
  if (!is_identical(fresh, state)) return "a derived field differs from its recomputed value";
  for (const Payment payment : {Payment::kExact, Payment::kAuto}) {
    Moves moves;
    legal_moves(board, state, payment, moves);
    int listed = 0;
    moves.for_each(board, [&](Action /*action*/) { ++listed; });
    if (listed != moves.size()) return "an action is listed twice";
    if (listed == 0 && !state.is_over()) return "no action is legal";
  }
  return {};
}

std::string audit_random_game(Game game, std::uint64_t seed, std::vector<Action>& played) {
  const Board& board = *game.board;
  const Payment payment = game.payment;
  State& state = game.state;
  Rng rng(seed);
  std::string fault = check_invariants(board, state);
  Moves moves;
  Log log;
  while (fault.empty() && !state.is_over()) {
    if (played.size() == kMostActions) return "the game does not end";
    legal_moves(board, state, payment, moves);
    played.push_back(random_action(board, moves, rng));
    const State before = state;
    log.steps.clear();
    apply_unchecked(board, state, payment, played.back(), &log);
    fault = check_invariants(board, state);
    if (!fault.empty()) break;
    if (const char* piece = lost_piece(board, before, state, played.back())) {
      return std::string(piece) + " are not conserved";
    }
    fault = check_replay(board, before, state, log);
  }
  return fault;
}

}  // namespace terra
