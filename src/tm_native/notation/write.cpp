// Actions and steps as the commands of a ledger.
#include <algorithm>
#include <charconv>

#include "notation/read.hpp"
#include "notation/words.hpp"
#include "rules/action_parts.hpp"

namespace terra::notation {
namespace {

std::string hex_text(const Board& board, Action action, unsigned span = 0) {
  const unsigned bit = board.hex_of[kDecoded[action].cell] + span;
  std::string name = bit < kNoHex ? board.name(static_cast<Hex>(bit)) : "";
  if (name.empty()) {
    throw Refused(say({"action ", action, " is on a hex that this board lacks"}), "unknown_action");
  }
  return name;
}

std::string spades_lost(int spades) { return spades > 1 ? say({"-", spades, "SPADE"}) : "-SPADE"; }

std::string private_text(Step step) {
  if (step.action >= id::kAdjust) {
    return say(
        {step.argument < 0 ? "" : "+", step.argument, kGoodNames[step.action - id::kAdjust]});
  }
  if (step.action >= id::kStepDown) return say({"-", kCultNames[step.action - id::kStepDown]});
  if (step.action == id::kLooseLeech) return say({"leech ", step.argument});
  if (step.action == id::kResign) return step.argument != 0 ? "forfeit" : "resign";
  return step.action == id::kDig ? "dig 1" : spades_lost(1);
}

std::string answer_text(const State& state, Step step, std::string_view verb) {
  if (step.argument < 0 || step.argument >= state.offer_count)
    throw Refused("there is no such offer");
  const Offer offer = state.offers[static_cast<std::uint8_t>(step.argument)];
  const std::string source = speaker(state, offer.from);
  if (step.action == id::kCampCoin) return say({verb, " from ", source});
  return say({verb, " ", offer.power, " from ", source});
}

// What `build` makes of a hex: for the Changelings, the colour of their next dwelling.
std::string_view built_terrain(const State& state, Seat seat) noexcept {
  const Holdings own = holdings(state, seat);
  for (const int terrain : {int{own.dwellings[0]}, int{own.ninth}, int{state.players[seat].home}}) {
    if (terrain >= 0 && terrain < kNoTerrain) return kTerrainNames[terrain];
  }
  return {};
}

// What a ledger does with spades before the command on a hex.
void spell_spades(const Board& board, const State& state, Step step, Commands& commands) {
  const Price due = price_for(board, state, step.seat, step.action);
  const Hex hex = board.hex_of[kDecoded[step.action].cell];
  const bool keeps_saving = due.spades_saved != 0 && state.players[step.seat].owed.spades != 0;
  const bool loses = due.spades_lost != 0 && !keeps_saving;  // transforming apart would forgo it
  if (loses && due.transforms && board.river.has(hex)) return;
  if (due.spades_bought != 0) commands.push_back(say({"dig ", due.spades_bought}));
  if (!loses) return;
  if (due.transforms) {
    commands.push_back(
        say({"transform ", board.name(hex), " to ", built_terrain(state, step.seat)}));
  }
  commands.push_back(spades_lost(due.spades_lost));
}

bool adds_up(std::string_view command) {
  if (command.starts_with("convert ")) return !has_form(command, "CONVERT #W TO #P");
  return command == "burn 1" || command == "dig 1" || has_form(command, "DEPOSIT 1@");
}

std::string multiplied(std::string_view command, int times) {
  std::string text;
  const char* const end = command.data() + command.size();
  for (const char* at = command.data(); at != end;) {
    std::uint16_t number = 0;
    const char* const after = std::from_chars(at, end, number).ptr;
    text += after == at ? std::string(1, *at) : std::to_string(std::int64_t{times} * number);
    at = std::max(after, at + 1);
  }
  return text;
}

}  // namespace

std::string text_of(const Board& board, int action) {
  const auto known = static_cast<Action>(action);
  const auto [kind, subject, amount, cell] =
      action >= 0 && action < kNumActions ? parts_of(known) : ActionParts{};
  switch (kind) {
    case Kind::kPass: return subject == kNoBonus ? "pass" : say({"pass BON", subject + 1});
    case Kind::kSpace: return say({"action ", kSpaceNames[subject]});
    case Kind::kSend: return say({"send p to ", kCultNames[subject], " for ", amount});
    case Kind::kAdvance: return subject == 0 ? "advance ship" : "advance dig";
    case Kind::kBurn: return say({"burn ", amount});
    case Kind::kConvert: return say({"convert ", text_of(rate_of(kConversionTable[subject]))});
    case Kind::kOrdain: return say({"convert ", amount, "W to ", amount, "P"});
    case Kind::kDone: return "done";
    case Kind::kLeech: return "leech";
    case Kind::kDecline: return "decline";
    case Kind::kCampCoin: return "coin";
    case Kind::kRavenVp: return "raven vp";
    case Kind::kFavor: return say({"+FAV", subject + 1});
    case Kind::kTown: return say({"+TW", subject + 1});
    case Kind::kCultSteps: return say({"+", amount > 1 ? Part(amount) : "", kCultNames[subject]});
    case Kind::kUseKey: return say({"use-key ", kCultNames[subject]});
    case Kind::kPayCult: return say({"-", kCultNames[subject]});
    case Kind::kPickColor: return say({"pick-color ", kTerrainNames[subject]});
    case Kind::kUnlock:
      return say(
          {"unlock-terrain ", subject == kTakePriest ? "gain-priest" : kTerrainNames[subject]});
    case Kind::kGiveUp: return say({"-", kBenefitNames[subject]});
    case Kind::kGainToken: return "gain P3 for VP";
    case Kind::kRemoveToken: return say({"remove-token ", subject + 1});
    case Kind::kFaction: return say({"setup ", kFactionTable[subject].name});
    case Kind::kBid: return say({"bid ", amount, " on ", subject + 1});
    case Kind::kBuild: return say({"build ", hex_text(board, known)});
    case Kind::kUpgrade:
      return say({"upgrade ", hex_text(board, known), " to ", kBuildingNames[subject]});
    case Kind::kLandscape: return say({"landscape ", hex_text(board, known)});
    case Kind::kTransform:
      return say({"transform ", hex_text(board, known), " to ", kTerrainNames[subject]});
    case Kind::kBridge:
      return say(
          {"bridge ", hex_text(board, known), ":", hex_text(board, known, kBridgeSpans[subject])});
    case Kind::kConnect: return say({"connect ", hex_text(board, known)});
    case Kind::kSwap: return say({"swap ", kCultNames[subject], ":", kCultNames[amount]});
    case Kind::kTreasure: return say({"treasure ", kBuildingNames[subject]});
    case Kind::kMoveTokens: return say({"move-tokens ", amount});
    case Kind::kDeposit: return say({"deposit 1", kGoodNames[subject]});
    case Kind::kReturnFavor: return say({"-FAV", subject + 1});
    case Kind::kBuySpace: return say({"action ", kSpaceNames[subject], " for coins"});
    case Kind::kStop: return "stop";
    case Kind::kPiece: return say({"piece ", kPiecePlaces[subject]});
    case Kind::kMark: return say({"mark ", kTerrainNames[subject]});
    case Kind::kUnmark: return say({"unmark ", kTerrainNames[subject]});
    case Kind::kChoose: return say({"choose ", hex_text(board, known)});
    case Kind::kUnused: break;
  }
  throw Refused(say({"no action has the id ", action}), "unknown_action");
}

void spell(const Board& board, const State& state, Step step, Commands& commands) {
  if (step.seat >= state.player_count) throw Refused("there is no such seat");
  if (step.action == id::kMoveOn) return;
  if (step.action >= id::kDig && step.action < id::kMoveOn) {
    return commands.push_back(private_text(step));
  }
  std::string text = text_of(board, step.action);
  const Owed owed = state.players[step.seat].owed;
  const auto [kind, cell, index] = kDecoded[step.action];
  switch (kind) {
    case Kind::kLeech:
    case Kind::kDecline:
    case Kind::kCampCoin: text = answer_text(state, step, text); break;
    case Kind::kPayCult: text = say({"-", state.turn.choices.cult_due, kCultNames[index]}); break;
    case Kind::kUseKey:
      if (owed.cult_steps == 0) text = say({"+", kCultNames[index]});
      break;
    case Kind::kGiveUp:
      if (index == kSpades) text = spades_lost(owed.spades);
      break;
    case Kind::kBuild:
    case Kind::kTransform:
    case Kind::kLandscape: spell_spades(board, state, step, commands); break;
    default: break;
  }
  commands.push_back(std::move(text));
}

std::string spelled(const Game& game, int action) {
  if (!is_legal(game, action)) return text_of(*game.board, action);
  Commands commands;
  spell(*game.board, game.state, {game.state.current_player, 0, static_cast<Action>(action)},
        commands);
  return joined(commands);
}

Commands merged(const Commands& commands) {
  Commands result;
  for (auto run = commands.begin(); run != commands.end();) {
    const auto end = std::find_if(run, commands.end(), [&](const auto& it) { return it != *run; });
    if (end - run > 1 && adds_up(*run)) {
      result.push_back(multiplied(*run, static_cast<int>(end - run)));
    } else {
      result.insert(result.end(), run, end);
    }
    run = end;
  }
  return result;
}

std::string joined(const Commands& commands) {
  std::string text;
  for (const std::string& command : commands) {
    text.append(&command == commands.data() ? "" : ". ").append(command);
  }
  return text;
}

}  // namespace terra::notation
