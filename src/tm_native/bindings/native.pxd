# The C++ core, as far as the Cython module uses it. The small enums are declared as bytes.

from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libcpp.optional cimport optional
from libcpp.string cimport string
from libcpp.string_view cimport string_view
from libcpp.vector cimport vector

cdef extern from "board/maps.hpp" namespace "terra" nogil:
    const int kHexBits
    const int kCells
    const uint8_t kNoHex

    cdef cppclass Bitboard:
        bint any()
        bint has(uint8_t)
        int count()
        uint8_t first()
        Bitboard without_first()

    cdef cppclass Board:
        Board(vector[string], char) except +
        string name(uint8_t) except +
        int distance(uint8_t, uint8_t)
        int half_column(uint8_t)
        Bitboard cells, edge
        Bitboard[3] bridge_sites
        Bitboard[128] neighbors
        uint8_t[128] cell_of
        uint8_t[117] hex_of
        vector[string] rows
        char first_row
        uint64_t key

    cdef struct Map:
        string_view name

    const Map[9] kMaps
    const unsigned[3] kBridgeSpans

cdef extern from *:
    """
    // Cython can return by value only what has a default constructor.
    static terra::Board* new_built_in_board(const std::string& name) {
      return new terra::Board(terra::built_in_board(name));
    }
    """
    Board* new_built_in_board(string) except +

cdef extern from "rules/game.hpp" namespace "terra" nogil:
    ctypedef uint8_t Faction
    ctypedef uint8_t FinalTile
    ctypedef uint8_t Auction
    ctypedef uint8_t Payment
    ctypedef uint8_t Phase
    ctypedef uint8_t Kind
    ctypedef uint8_t Decision
    ctypedef uint8_t EventKind
    ctypedef uint8_t EffectKind
    const Faction kNoFaction
    const uint8_t kNobody
    const int kMaxOffers
    enum: kNumActions

    cdef struct Goods:
        int8_t coins, workers, priests, power

    cdef cppclass Rules:
        uint64_t all_options()
        void set_all_options(uint64_t)
        Auction auction
        uint8_t variable_version

    cdef cppclass Player:
        int16_t vp
        Faction faction
        uint8_t bonus
        uint8_t[5] built

    cdef cppclass Turn:
        pass

    cdef cppclass Offer:
        pass

    cdef cppclass State:
        Player[5] players
        Bitboard town_marks
        Rules rules
        Turn turn
        Offer[21] offers
        uint16_t bonus_supply
        uint8_t[5] order
        uint8_t offer_count, player_count, round, turn_player, current_player, forfeited
        Phase phase
        bint is_over()
        bint has_passed(uint8_t)
        bint has_dropped(uint8_t)

    cdef cppclass Setup:
        int players
        Rules rules
        uint64_t seed
        vector[Faction] factions
        vector[int] round_tiles, bonus_tiles, starting_vp
        FinalTile final_tile

    cdef cppclass Game:
        Game()
        Game(const Game&)
        const Board* board
        Payment payment
        State state

    cdef cppclass Step:
        uint8_t seat
        int8_t argument
        uint16_t action

    cdef cppclass Stock:
        int16_t vp, coins, workers, priests
        uint8_t[3] bowls
        uint8_t[4] cults

    cdef cppclass Event:
        EventKind kind
        uint8_t seat
        int16_t amount
        Stock before, after

    cdef cppclass Effect:
        EffectKind kind
        uint8_t seat, what, where
        int16_t amount
        uint32_t step

    Stock stock_of(const Player&)
    State new_game(const Board&, const Setup&) except +
    string explain(const Board&, const State&, Payment, uint8_t, int) except +
    void refresh(const Board&, State&)
    void settle(const Board&, State&, Payment) except +
    void resume(const Board&, State&) except +
    uint64_t position_key(const Board&, const State&)
    bint same_position(const State&, const State&)
    void hide_bids(State&, uint8_t)

cdef extern from "rules/preview.hpp" namespace "terra" nogil:
    cdef cppclass Preview:
        Goods cost, gain, income
        int vp, spades, tokens
        int[4] cults
        vector[uint16_t] conversions
        vector[Event] offers
        vector[Decision] choices

    Preview preview(const Game&, uint16_t) except +

cdef extern from "rules/waiting.hpp" namespace "terra" nogil:
    unsigned waiting_seats(const State&)
    optional[State] as_asked(const State&, uint8_t)
    optional[State] as_decided(const Game&, Step)
    string explain_for(const Game&, uint8_t, int) except +
    string_view refusal_code(const Game&, uint8_t, int)

cdef extern from "rules/standings.hpp" namespace "terra" nogil:
    unsigned winners(const State&)

cdef extern from "rules/validate.hpp" namespace "terra" nogil:
    string validate(const Board&, const State&) except +

cdef extern from "rules/invariants.hpp" namespace "terra" nogil:
    string check_invariants(const Board&, const State&) except +
    string audit_random_game(Game, uint64_t, vector[uint16_t]&) except +

cdef extern from "rules/printed.hpp" namespace "terra" nogil:
    vector[int] scored_rounds(Faction, int) except +
    vector[int] own_rates(Faction, bint) except +

cdef extern from "rules/queries.hpp" namespace "terra" nogil:
    cdef cppclass Price:
        pass

    cdef cppclass Holdings:
        int16_t second_bonus

    cdef cppclass Scores "terra::PerSeat<int>":
        int operator[](size_t)

    cdef cppclass Seats "terra::PerSeat<terra::Seat>":
        uint8_t operator[](size_t)

    int decision(const State&)
    int terrain_at(const Board&, const State&, uint8_t)
    int building_at(const State&, uint8_t)
    uint8_t owner_at(const State&, uint8_t)
    Bitboard reachable(const Board&, const State&, uint8_t)
    Bitboard town_buildings(const Board&, const State&, uint8_t)
    int largest_network(const Board&, const State&, uint8_t)
    int final_tile_measure(const Board&, const State&, uint8_t)
    int spades_needed(const Board&, const State&, uint8_t, uint8_t)
    Holdings holdings(const State&, uint8_t)
    unsigned dwelling_colors(const State&, uint8_t)
    vector[uint8_t] errand_hexes(const State&) except +
    Goods income(const State&, uint8_t)
    int pass_vp(const State&, uint8_t)
    int cult_steps_due(const State&, uint8_t)
    int priest_limit(const State&, uint8_t)
    int town_copies_left(const State&, int)
    int favor_copies_left(const State&, int)
    int leech_gain(const State&, uint8_t, int)
    Seats pass_order(const State&)
    Scores projected_scores(const Board&, const State&)
    Price price(const Board&, const State&, uint8_t, uint16_t)

cdef extern from "rules/auction.hpp" namespace "terra" nogil:
    cdef cppclass Lot:
        uint8_t holder, price

    cdef cppclass Lots "terra::PerSeat<terra::Lot>":
        Lot& operator[](size_t)

    cdef cppclass Maxima "terra::PerSeat<terra::PerSeat<std::uint8_t>>":
        pass

    Lots resolve_auction(const Maxima&, int)

cdef extern from "bindings/tracked_game.hpp" namespace "terra" nogil:
    cdef cppclass TrackedGame:
        const Game& game()
        const vector[Step]& steps()
        const vector[Event]& events()
        const vector[Effect]& trace()
        const vector[size_t]& marks()
        Game origin()
        void reset(const Game&)
        void copy_history(const TrackedGame&) except +
        void set_payment(Payment)
        int list(uint16_t*)
        bint is_legal(int)
        void apply(uint16_t) except +
        bint apply_for(uint8_t, int) except +
        string apply_move(const vector[Step]&) except +
        string apply_step(Step) except +
        void settle() except +
        void mark() except +
        void undo() except +

cdef extern from "bindings/state_bytes.hpp" namespace "terra" nogil:
    const size_t kStateBytes
    bint is_state_size(size_t)
    string write_state(State) except +
    State read_state(const unsigned char*, size_t)

cdef extern from "bindings/python_values.hpp" namespace "terra":
    object to_python(State, object)
    object to_python(Player, object)
    object to_python(Turn, object)
    object to_python(Offer, object)
    object to_python(Price, object)
    object to_python(Holdings, object)
    object field_to_python(State, string, object)
    bint from_python(object, State&) except False
    bint from_python(object, Maxima&) except False

cdef extern from "bindings/constants.hpp" namespace "terra":
    object tables_to_python(object)
    object constants_to_python(object)

cdef extern from "bindings/given_fields.hpp" namespace "terra":
    cdef cppclass Given:
        pass

    bint from_python(object, Given&) except False
    string complete(const Board&, State&, const Given&) except +

cdef extern from "rules/action_parts.hpp" namespace "terra" nogil:
    cdef struct ActionParts:
        Kind kind
        int subject, amount, cell

    ActionParts parts_of(uint16_t)
