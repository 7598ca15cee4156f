// Checks of what is open: offers, and the choices of the turn under way.
#include "rules/engine.hpp"
#include "rules/validate/check.hpp"

namespace terra::validation {
namespace {

using namespace portable;

bool may_have_grant(const Player& player, const Bounds& bounds, Grant grant) {
  if (grant > kLastGrant) return false;
  return grant == Grant::kNone || (bounds.grants & fans::grant_bit(grant)) != 0 ||
         std::ranges::any_of(kSpaceTable, [&](const SpecialAction& action) {
           return action.owner == player.faction && action.grant == grant;
         });
}

void check_choices(const State& state, const Player& player, const Check& check) {
  const Choices& choices = state.turn.choices;
  check.range(choices.favors, 0, std::popcount(unsigned{state.favor_supply} & ~player.favors),
              "favors");
  check.range(choices.towns, 0, state.towns_left, "towns");
  check.range(choices.bridges, 0, kBridgePieces, "bridges");
  const Bounds bounds = bounds_of(state, player);
  check.range(choices.ravens, 0, bounds.ravens, "ravens");
  check.range(choices.cult_due, 0, bounds.cult_due, "cult_due");
  check.range(choices.tokens_due, 0, state.rules.has(kAnyBowlTokens) ? player.tokens() : 0,
              "tokens_due");
  const bool paying = choices.cult_due != 0 || choices.tokens_due != 0;
  check.range(choices.volcano, 0,
              bends<&Abilities::volcano_price>(player.faction) && !paying ? 1 : 0, "volcano");
  check(may_have_grant(player, bounds, choices.grant), "grant",
        "is not this faction's special action");
  check((choices.grant == Grant::kNone && choices.volcano == 0) ||
            (player.owed.spades == 0 && same_bytes(state.turn.digging, Digging{})),
        "grant", "a special action and a transformation cannot both be under way");
}

void check_digging(const Board& board, const State& state, const Player& player,
                   const Check& check) {
  const Digging& digging = state.turn.digging;
  const int holds_spades = player.owed.spades != 0 ? 1 : 0;
  check.range(digging.hexes_left, 0, kMaxSpades * holds_spades, "hexes_left");
  check.range(digging.may_buy, 0, holds_spades, "may_buy");
  check.range(digging.bought, 0, holds_spades, "bought");
  const bool may_jump = bends<&Abilities::price_jump>(player.faction);
  check(digging.jump == kNoHex || (may_jump && is_land(board, digging.jump)), "jump",
        "must be land that dwarves or fakirs have reached");
  check(digging.off_home == kNoHex || (holds_spades != 0 && is_land(board, digging.off_home)),
        "off_home", "must be land, with spades left for another hex");

  unsigned extras = bounds_of(state, player).extras;
  const bool goes_on = holds_spades != 0 || state.turn.choices.cult_due != 0;
  if (player.has_landscape() && goes_on) extras |= kNewLandscape;
  check((digging.extras & ~extras) == 0, "extras", "are not what this faction's landscape gives");

  Bitboard open;
  for (int terrain = 0; terrain < kLandTerrains; ++terrain) {
    if (is_home(player, static_cast<Terrain>(terrain)))
      open |= state.terrain[terrain] - state.occupied;
  }
  if (may_jump) open &= adjacent(state, footholds(state, player)) | Bitboard::of(digging.jump);
  int last = -1;
  for (const Hex hex : digging.made_home) {
    check(hex == kNoHex || (hex > last && hex < kHexBits && open.has(hex)), "made_home",
          "must be empty hexes of home terrain, in reading order");
    last = hex == kNoHex ? kHexBits : hex;
  }
}

void check_errand(const Board& board, const State& state, const Player& player,
                  const Check& check) {
  const Errand& errand = state.errand;
  check(player.faction >= kFirstFanFaction || errand == Errand{}, "errand",
        "belongs to a fan faction");
  check(errand.hex < kHexBits, "errand", "names no hex");
  check.range(errand.town_sites, 0, state.turn.choices.towns, "town_sites");
  check(state.turn.choices.grant <= Grant::kColor ||
            (state.turn.choices.bridges == 0 && state.turn.actions_left == 0),
        "grant", "comes with the turn's action, and with no bridge to place");
  int towns = 0;
  for (Bitboard rest = open_town_sites(board, state, player); rest.any(); ++towns) {
    rest -= town_group(board, state, player, Bitboard::of(rest.first()));
  }
  check(errand.town_sites <= towns &&
            (errand.town_sites == 0 || state.turn.choices.grant == Grant::kNone),
        "town_sites", "they have no new town whose tile lacks a place");
}

}  // namespace

void check_offers(const State& state) {
  Check().range(state.offer_count, 0, state.phase == Phase::kActions ? kMaxOffers : 0,
                "the number of offers");
  for (int index = 0; index < kMaxOffers; ++index) {
    const Check check("offers", index);
    const Offer& offer = state.offers[index];
    if (index >= state.offer_count) {
      check(same_bytes(offer, Offer{}), "", "is past the last offer, and must be empty");
      continue;
    }
    check(offer.from < state.player_count && offer.to < state.player_count &&
              offer.from != offer.to && !state.has_dropped(offer.to),
          "", "must go from one seat to another that still plays");
    check.range(offer.power, 1, kMostCounters, "power");
    check(offer.flags < 2 * kOfferSameBuild, "flags", "has one that this version does not know");
    check((offer.flags & kOfferSameBuild) == 0 ||
              (index > 0 && state.offers[index - 1].from == offer.from),
          "flags", "does not come from the same build as the offer before it");
  }
}

void check_turn(const Board& board, const State& state) {
  const Check check("turn");
  const Turn& turn = state.turn;
  check.range(turn.started, 0, state.phase == Phase::kActions ? 1 : 0, "started");
  if (turn.started == 0) {
    Turn fresh;
    // The Great Tunnel allows one tunnel with cult-bonus spades.
    if (state.phase == Phase::kCultBonus && is_land(board, turn.digging.jump)) {
      fresh.digging.jump = turn.digging.jump;
    }
    check(same_bytes(turn, fresh) && state.errand == Errand{}, "started",
          "must be set if the turn holds anything");
    return;
  }
  const Player& player = state.players[state.turn_player];
  const Space action = player.board().stronghold.action;
  const bool doubles = kSpaceTable[action].actions != 0;
  const Grant open = turn.choices.grant;
  const bool follows_pass = open == Grant::kSecondBonus || open == Grant::kLevel;
  const Turn after_pass{.choices = {.grant = follows_pass ? open : Grant::kNone},
                        .started = 1,
                        .actions_left = 0,
                        .held_back = turn.held_back};  // by a cult step that they were owed
  check(
      !state.has_dropped(state.turn_player) && (doubles || follows_pass || state.rules.has(kBga) ||
                                                !state.has_passed(state.turn_player)),
      "started", "the player has passed");
  check(doubles || !state.has_passed(state.turn_player) ||
            (same_bytes(turn, after_pass) && player.owed.spades == 0),
        "started", "after passing they can only convert");
  const bool doubled = doubles && (player.used & bit(action)) != 0;
  check.range(turn.actions_left, 0, doubled ? kSpaceTable[action].actions : 1, "actions_left");
  check(turn.held_back <= kAllCults, "held_back", "names no cult");
  for (int cult = 0; cult < kCults; ++cult) {
    check((turn.held_back & bit(cult)) == 0 || player.cults[cult] == kCultTop - 1, "held_back",
          "only a marker on 9 is held back");
  }
  check_choices(state, player, check);
  check_digging(board, state, player, check);
  check_errand(board, state, player, check);
}

}  // namespace terra::validation
