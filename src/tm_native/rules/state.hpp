// A position: plain data with no pointer and no padding, so that a copy is a memcpy.
// Fields marked "derived" follow from the others; refresh() recomputes them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

#include "board/bitboard.hpp"
#include "board/terrain.hpp"
#include "rules/factions.hpp"
#include "rules/options.hpp"
#include "rules/tiles.hpp"

namespace terra {

using Seat = std::uint8_t;
inline constexpr int kMinPlayers = 2;
inline constexpr int kMaxPlayers = 5;
inline constexpr Seat kNobody = 255;
inline constexpr std::uint8_t kNoBid = 255;
inline constexpr int kMostCounters = 100;  // far above any game, and safe to add to in a byte

template <typename T>
using PerSeat = std::array<T, kMaxPlayers>;

enum class Phase : std::uint8_t {
  kFactions,  // picks or nominations, with start colours
  kAuction,
  kColors,  // what waits until all have factions: the volcano colour, an auctioned favor
  kDwellings,
  kBonus,
  kIncome,  // rests here only while the Riverwalkers decide
  kActions,
  kCultBonus,  // `round` is still the round that has ended; `order` is already the next one's
  kOver,
};

enum VpSource : std::uint8_t {
  kVpStart,
  kVpRoundTile,
  kVpBonusTile,
  kVpFavorTile,
  kVpTown,
  kVpAdvance,
  kVpFaction,
  kVpLeech,
  kVpCults,
  kVpNetwork,
  kVpFinalTile,
  kVpResources
};
inline constexpr int kVpSources = 12;

struct Bridge {
  Hex upper = kNoHex;
  Hex lower = kNoHex;
};

// Choices that a player can be owed outside their own turn too.
struct Owed {
  std::uint8_t spades = 0;
  std::uint8_t cult_steps = 0;
  // A fan faction counts choices of its own in these two.
  std::uint8_t tokens = 0;   // the Shapeshifters' offers of a token for 1 VP
  std::uint8_t unlocks = 0;  // priests that the Riverwalkers may turn into a colour

  [[nodiscard]] constexpr bool any() const noexcept {
    return std::bit_cast<std::uint32_t>(*this) != 0;
  }
};

// A seat's part in an auction. `holder` and `price` belong to its nomination.
struct Bids {
  PerSeat<std::uint8_t> maxima{kNoBid, kNoBid, kNoBid, kNoBid, kNoBid};  // sealed, by position
  Seat holder = kNobody;
  std::uint8_t price = 0;
  std::uint8_t spare = 0;
};

struct Player {
  Bitboard buildings;  // the landscape included
  Bitboard reach;      // derived: adjacent, within shipping or within a jump, occupied or not
  std::array<std::int16_t, kVpSources> vp_by_source{};  // sums to `vp`
  std::int16_t vp = 0;
  std::int16_t coins = 0;
  std::int16_t workers = 0;
  std::uint16_t favors = 0;  // a bit for each Favor
  std::uint16_t towns = 0;   // two bits for each Town: the copies held
  std::uint16_t used = 0;    // a bit for each once-a-round Space: see used_bit()
  Owed owed;
  std::uint8_t priests = 0;
  std::array<std::uint8_t, 3> bowls{};
  std::array<std::uint8_t, kCults> cults{};
  std::uint8_t keys = 0;         // not yet used
  Faction faction = kNoFaction;  // until an auction ends, the one that this seat nominated
  Terrain home = kNoTerrain;     // the Riverwalkers keep their start colour here
  Terrain color = kNoTerrain;    // the colour taken in set-up
  std::uint8_t unlocked = 0;     // a bit for each colour that is unlocked, marked or theirs
  std::uint8_t shipping = 0;
  std::uint8_t digging = 0;
  std::uint8_t range = 0;  // hexes that a tunnel or flight may skip
  Bonus bonus = kNoBonus;
  std::array<std::uint8_t, kBuildings> built{};  // derived
  std::uint8_t cult_priests = 0;                 // derived
  std::array<Bridge, kBridgePieces> bridges{};   // ascending, so unbuilt ones come last
  Hex landscape = kNoHex;
  std::uint8_t ordination = 0;  // 1 while the Darklings may still exchange workers for priests
  std::uint8_t counter = 0;     // the faction's own: the Shapeshifters count changes of colour
  std::uint64_t own = 0;        // Bids during an auction, then the faction's own: see kept()

  // `own` as any struct of 8 bytes. It is stored as its difference from a fresh T, so that zero
  // reads as a fresh one of every type.
  template <typename T>
  [[nodiscard]] constexpr T kept() const noexcept {
    return std::bit_cast<T>(own ^ std::bit_cast<std::uint64_t>(T{}));
  }
  template <typename T>
  constexpr void keep(T data) noexcept {
    own = std::bit_cast<std::uint64_t>(data) ^ std::bit_cast<std::uint64_t>(T{});
  }

  [[nodiscard]] constexpr const FactionBoard& board() const noexcept {
    return kFactionTable[faction];
  }
  [[nodiscard]] constexpr bool has(Favor favor) const noexcept {
    return ((favors >> favor) & 1U) != 0;
  }
  [[nodiscard]] constexpr bool has(Ability ability) const noexcept { return board().has(ability); }
  [[nodiscard]] constexpr bool has_landscape() const noexcept { return landscape != kNoHex; }
  [[nodiscard]] constexpr bool placed(Landscape kind) const noexcept {
    return landscape != kNoHex && board().landscape == kind;
  }
  [[nodiscard]] constexpr int copies(int town) const noexcept { return (towns >> (2 * town)) & 3; }
  [[nodiscard]] constexpr int capacity() const noexcept { return 2 * bowls[0] + bowls[1]; }
  [[nodiscard]] constexpr int tokens() const noexcept { return bowls[0] + bowls[1] + bowls[2]; }
};

// What a special action granted and the player has yet to use.
enum class Grant : std::uint8_t {
  kNone,
  kDwelling,
  kTradingPost,
  kSandstorm,
  kTwoSteps,
  kColor,
  // The fan factions'. No main action begins while one of these is open.
  kSwap,
  kTreasure,
  kMoveTokens,
  kReturnFavor,
  kLiftBridge,
  kMoveBridge,
  kRiverTokens,
  kSpade,
  kSecondBonus,
  kLevel,
  kTakePiece,
  kReturnPiece,
  kFlowStart,
  kFlow,
  kFlowBridge
};
inline constexpr Grant kLastGrant = Grant::kFlowBridge;

// Choices that must be settled before the turn can end.
struct Choices {
  std::uint8_t favors = 0;
  std::uint8_t towns = 0;
  std::uint8_t bridges = 0;
  std::uint8_t ravens = 0;      // Raven's Blunder: towns that still owe VP or cult steps
  std::uint8_t cult_due = 0;    // the Acolytes' price for a volcano
  std::uint8_t tokens_due = 0;  // to be removed from bowls of the player's choice
  Grant grant = Grant::kNone;
  std::uint8_t volcano = 0;  // 1 after a recorded `dig 1`, until the volcano is made

  [[nodiscard]] constexpr bool any() const noexcept {
    return std::bit_cast<std::uint64_t>(*this) != 0;
  }
};

enum Extra : std::uint8_t {
  // Optional steps that a landscape or the stronghold opens.
  kExtraShipping = 1,
  kExtraDigging = 2,
  kExtraPortal = 4,
  kExtraColor = 8,
  // No steps, but facts about the action.
  kNewLandscape = 16,  // it placed the landscape, and has spades or a price left
  kPowerDue = 32,      // the stronghold's power is yet to come
};
inline constexpr unsigned kOptionalSteps = kNewLandscape - 1;

// The transform-and-build action under way, and the optional steps that it leaves.
struct Digging {
  std::uint8_t hexes_left = 0;  // transformations still allowed
  std::uint8_t may_buy = 0;     // 1 while more spades can be bought
  std::uint8_t bought = 0;      // 1 if bought spades are in hand: all must go on one hex
  std::uint8_t extras = 0;      // Extra bits
  Hex jump = kNoHex;            // where the one tunnel or flight went
  Hex off_home = kNoHex;        // the one hex left as something other than home terrain
  std::array<Hex, 3> made_home{kNoHex, kNoHex, kNoHex};  // ascending; open for building
};

struct Turn {
  Choices choices;
  Digging digging;
  std::uint8_t started = 0;  // 1 once the player has done anything; open offers then wait
  std::uint8_t actions_left = 1;
  std::uint8_t held_back = 0;  // a bit for each Cult stopped on 9 for want of a key
};

// What a fan faction's turn has to remember beyond Turn. It is zero in any other turn.
struct Errand {
  std::uint8_t town_sites = 0;  // new towns whose tile has yet to be given a place
  Hex hex = 0;
  std::array<std::uint8_t, 4> bytes{};

  // The meaning of `hex` and of this number is the faction's own.
  [[nodiscard]] constexpr std::uint32_t memo() const noexcept {
    return std::bit_cast<std::uint32_t>(bytes);
  }
  constexpr void remember(std::uint32_t memo) noexcept {
    bytes = std::bit_cast<decltype(bytes)>(memo);
  }
  friend constexpr bool operator==(const Errand&, const Errand&) noexcept = default;
};

enum OfferFlag : std::uint8_t {
  kOfferCounts = 1,      // the receiver had room for power, so the answer matters to the Cultists
  kOfferTaken = 2,       // another receiver has accepted power from this build
  kOfferRefused = 4,     // another receiver has declined it
  kOfferLate = 8,        // the receiver has since converted, or accepted a later offer
  kOfferByCamp = 16,     // the Trading Camp's coin is on offer too
  kOfferSameBuild = 32,  // made by the same build as the offer before it in the list
};

struct Offer {
  Seat from : 4 = 0;
  Seat to : 4 = 0;
  std::uint8_t power = 0;
  std::uint8_t flags = 0;

  // For seats that come from outside: one that is too large stays so, for validate() to find.
  constexpr void address(Seat source, Seat target) noexcept {
    from = source < kMaxPlayers ? source : kMaxPlayers;
    to = target < kMaxPlayers ? target : kMaxPlayers;
  }
};
inline constexpr int kMaxOffers = 21;  // past this, the oldest is declined

struct State {
  std::array<Bitboard, kLandTerrains> terrain;  // built hexes included
  std::array<Bitboard, kBuildings> buildings;
  // One mark for each town tile earned: on the river hex of a river town, else on the first
  // buildings of the group in reading order, or where a faction whose towns can come apart has put
  // it. A group is a town if it holds a mark.
  Bitboard town_marks;
  Bitboard occupied;     // derived
  Bitboard neighbored;   // derived: buildings directly adjacent to an opponent's
  Bitboard bridge_ends;  // derived
  PerSeat<Player> players;
  Bitboard river_tokens;  // of the Children of the Wyrm
  Errand errand;
  std::uint8_t forfeited = 0;  // a bit for each seat that has dropped out and cannot win
  std::array<Offer, kMaxOffers> offers{};  // open ones, oldest first; the rest are zero
  std::uint16_t open_slots = 0;            // derived: a bit for each `send` id that has room

  Rules rules;
  Turn turn;
  std::uint16_t bonus_supply = 0;  // a bit for each Bonus
  std::uint16_t favor_supply = 0;  // derived: a bit for each Favor with a copy left
  std::array<std::uint8_t, kBonusTiles> bonus_coins{};
  // Per cult: who has the slot worth 3 steps, then the three worth 2, ascending.
  std::array<std::array<Seat, 4>, kCults> slots{};
  std::array<std::uint8_t, kRounds> round_tiles{};
  FinalTile final_tile = FinalTile::kNone;
  std::uint8_t towns_left = 0;  // derived: town tiles in the supply
  std::uint8_t power_used = 0;  // a bit for each of ACT1 to ACT6
  std::uint8_t offer_count = 0;

  std::uint8_t player_count = 0;
  std::uint8_t round = 0;  // 0 in set-up
  Phase phase = Phase::kFactions;
  std::uint8_t setup_step = 0;  // place in the order of starting dwellings or first bonus tiles
  std::uint8_t fixed_vp = 0;    // 1 if the set-up gave each seat its starting VP
  Seat turn_player = 0;         // in an open auction, the bidder
  Seat current_player = 0;      // derived: who must decide; kNobody once the game is over
  Seat first_to_pass = kNobody;
  std::uint8_t passed = 0;   // a bit for each seat; all are set between action phases
  std::uint8_t dropped = 0;  // a bit for each seat
  PerSeat<Seat> order{};     // this round's
  PerSeat<Seat> ring{};      // who answers offers after whom; with variable order, passers go last

  [[nodiscard]] constexpr bool is_over() const noexcept { return phase == Phase::kOver; }
  [[nodiscard]] constexpr bool has_passed(Seat seat) const noexcept {
    return ((passed >> seat) & 1U) != 0;
  }
  [[nodiscard]] constexpr bool has_dropped(Seat seat) const noexcept {
    return ((dropped >> seat) & 1U) != 0;
  }
  [[nodiscard]] constexpr Bids bids(int seat) const noexcept {
    return phase == Phase::kAuction ? players[seat].kept<Bids>() : Bids{};
  }
  // Not in set-up.
  [[nodiscard]] constexpr const RoundTile& round_tile() const noexcept {
    return kRoundTable[round_tiles[round - 1]];
  }
};

static_assert(sizeof(State) <= 1024);
static_assert(std::is_trivially_copyable_v<State>);
static_assert(std::has_unique_object_representations_v<State>);

}  // namespace terra
