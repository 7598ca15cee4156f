// Names, amounts and actions in words.
#include "rules/engine.hpp"
#include "rules/explain/refusal.hpp"

namespace terra::refusal {
namespace {

using namespace portable;
using std::to_string;

constexpr std::array<std::string_view, 6> kBuildingWords{
    "dwelling", "trading house", "temple", "stronghold", "sanctuary", "landscape"};
constexpr std::array<std::string_view, kCultStep + 1> kBenefitWords{
    "spades",      "a bridge",       "a free dwelling", "a free trading house",
    "a sandstorm", "the ordination", "a power token",   "a cult step"};

std::string power_text(int power) { return to_string(power) + " power"; }

// `amounts` of the goods that `named` holds, in the order of the faction boards.
std::vector<std::string> amounts_of(Goods named, int workers, int coins, int priests) {
  std::vector<std::string> items;
  if (named.workers != 0) items.push_back(count_of(workers, "worker"));
  if (named.coins != 0) items.push_back(count_of(coins, "coin"));
  if (named.priests != 0) items.push_back(count_of(priests, "priest"));
  return items;
}

std::string conversion_text(const Exchange& rate) {
  if (rate.floor != 0) return "raise the floor for " + goods_text(rate.gain);
  if (rate.tokens != 0) return "convert " + goods_text(rate.price) + " to a power token";
  return "convert " + (rate.vp < 0 ? "1 VP" : goods_text(rate.price)) + " to " +
         (rate.vp > 0 ? "1 VP" : goods_text(rate.gain));
}

std::string bridge_text(const Refusal& r) {
  const std::string far = r.board.name(static_cast<Hex>(r.hex + kBridgeSpans[r.index]));
  return "build a bridge from " + r.board.name(r.hex) + (far.empty() ? "" : " to " + far);
}

}  // namespace

std::string name_of(const State& state, Seat seat) {
  const Player& player = state.players[seat];
  // Until an auction closes, a seat's faction is only its nomination.
  const bool bidding = state.rules.auction != Auction::kNone && state.phase <= Phase::kAuction;
  if (player.faction == kNoFaction || bidding) return "seat " + to_string(seat);
  return std::string(player.board().name);
}

std::string terrain_name(int terrain) { return std::string(kTerrainNames[terrain]); }

std::string cult_name(int cult) { return std::string(kCultNames[cult]); }

std::string building_name(int building) { return std::string(kBuildingWords[building]); }

std::string count_of(int count, std::string_view noun) {
  return to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  return text;
}

std::string goods_text(Goods goods) {
  std::vector<std::string> items = amounts_of(goods, goods.workers, goods.coins, goods.priests);
  if (goods.power != 0) items.push_back(power_text(goods.power));
  return listed(items);
}

std::string shortage(const Refusal& r, const std::string& lead, Goods price, int kept_tokens) {
  const Player& player = r.player;
  const bool own_turn = r.state.phase == Phase::kActions && r.seat == r.state.turn_player;
  const bool converts = r.payment == Payment::kAuto && own_turn;
  if (converts ? can_pay<true>(purse_of<true>(player, kept_tokens), price)
               : can_pay<false>(purse_of<false>(player), price)) {
    return {};
  }
  std::vector<std::string> held = amounts_of(price, player.workers, player.coins, player.priests);
  if (price.power != 0) held.push_back(power_text(player.bowls[2]) + " in bowl III");
  return lead + (held.size() > 1 ? "," : "") + " and they have " + listed(held) +
         (converts ? ", too little even with conversions" : "");
}

std::string why_too_dear(const Refusal& r) {
  const Goods due = price(r.board, r.state, r.seat, r.action).goods;
  return shortage(r, "it costs " + goods_text(due), due);
}

std::string attempt(const Refusal& r) {
  const int index = r.index;
  const std::string hex = r.board.name(r.hex);
  switch (r.kind) {
    case Kind::kPass:
      if (index == kNoBonus) return "pass";
      return (r.state.round == 0 ? "take BON" : "pass and take BON") + to_string(index + 1);
    case Kind::kSpace: return "take action " + std::string(kSpaceNames[index]);
    case Kind::kSend:
      return "send a priest to " + cult_name(index / 3) + " for " + count_of(index % 3 + 1, "step");
    case Kind::kAdvance: return index == 0 ? "advance shipping" : "advance digging";
    case Kind::kBurn: return "burn power";
    case Kind::kConvert: return conversion_text(kConversionTable[index]);
    case Kind::kOrdain: return "ordain " + count_of(index + 1, "worker");
    case Kind::kDone: return "end the turn";
    case Kind::kLeech: return "leech";
    case Kind::kDecline: return "decline";
    case Kind::kCampCoin: return "take the Trading Camp's coin";
    case Kind::kRavenVp: return "take the VP of Raven's Blunder";
    case Kind::kFavor: return "take FAV" + to_string(index + 1);
    case Kind::kTown: return "take TW" + to_string(index + 1);
    case Kind::kCultSteps:
      return "take " + count_of(index / kCults + 1, "step") + " on " + cult_name(index % kCults);
    case Kind::kUseKey: return "use a key on " + cult_name(index);
    case Kind::kPayCult: return "pay with steps on " + cult_name(index);
    case Kind::kPickColor: return "pick " + terrain_name(index);
    case Kind::kUnlock:
      return index == kTakePriest ? "take a priest" : "unlock " + terrain_name(index);
    case Kind::kGiveUp: return "give up " + std::string(kBenefitWords[index]);
    case Kind::kGainToken: return "buy a power token";
    case Kind::kRemoveToken: return "remove a token from bowl " + std::string(index + 1, 'I');
    case Kind::kFaction: return "pick " + std::string(kFactionTable[index].name);
    case Kind::kBid:
      return "bid " + to_string(index % 64) + " on position " + to_string(index / 64 + 1);
    case Kind::kBuild: return "build on " + hex;
    case Kind::kUpgrade: return "upgrade " + hex + " to a " + building_name(index);
    case Kind::kLandscape: return "place their landscape on " + hex;
    case Kind::kTransform: return "transform " + hex + " to " + terrain_name(index);
    case Kind::kBridge: return bridge_text(r);
    case Kind::kConnect: return "found a town across " + hex;
    case Kind::kSwap:
      return "swap " + cult_name(kCultPairs[index][0]) + " and " + cult_name(kCultPairs[index][1]);
    case Kind::kTreasure: return "spend a treasure on each " + building_name(index);
    case Kind::kMoveTokens: return "move " + count_of(index + 1, "token") + " to bowl III";
    case Kind::kDeposit: return "deposit " + goods_text(treasurers::kUnits[index]);
    case Kind::kReturnFavor: return "return FAV" + to_string(index + 1);
    case Kind::kBuySpace: return "take action " + std::string(kSpaceNames[index]) + " for coins";
    case Kind::kStop: return "stop";
    case Kind::kPiece: return index == 0 ? "use the row" : "use the ninth space";
    case Kind::kMark: return "mark " + terrain_name(index);
    case Kind::kUnmark: return "unmark " + terrain_name(index);
    case Kind::kChoose: return "choose " + hex;
    case Kind::kUnused: break;
  }
  return "play action " + to_string(r.action);
}

}  // namespace terra::refusal
