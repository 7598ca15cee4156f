cdef extern from *:
    """
    #define TM_ALLOCATE(base, type, none) \
      (((PyTypeObject*)(base))->tp_new(Py_TYPE(type), (none), NULL))
    """
    # An empty instance of the class of `like`, without running a subclass's __new__.
    object allocate "TM_ALLOCATE"(type base, object like, tuple none)

cdef tuple PAYMENTS = ("exact", "auto")


cdef int payment_of(object name) except -1:
    if isinstance(name, str) and name.lower() in PAYMENTS:
        return PAYMENTS.index(name.lower())
    raise TerraMysticaError(f"payment must be 'exact' or 'auto', not {name!r:.60}")


cdef tuple stock_tuple(native.Stock it):
    return (
        it.vp, it.coins, it.workers, it.priests, it.bowls[0], it.bowls[1], it.bowls[2],
        it.cults[0], it.cults[1], it.cults[2], it.cults[3],
    )


cdef object tuple_new = tuple.__new__  # a named tuple's own __new__ is Python code


cdef tuple goods_tuple(native.Goods it):
    return <int>it.coins, <int>it.workers, <int>it.priests, <int>it.power


cdef object seat_or_none(uint8_t seat):
    return None if seat == native.kNobody else seat


cdef tuple seats_in(unsigned bits):
    return tuple([seat for seat in range(8) if bits >> seat & 1])


@cython.no_gc_clear
cdef class Game:
    cdef native.TrackedGame tracked
    cdef Board owner  # keeps the native board alive; None until the game has begun
    cdef uint64_t own_seed
    cdef readonly object _start

    cdef inline const native.Game* get(self) except NULL:
        if self.owner is None:
            raise TerraMysticaError("this Game was never started: its __init__ has not run")
        return &self.tracked.game()

    cdef int seat(self, object seat) except -1:
        """Check a seat. Call it before get(): an integer's __index__ may run any code."""
        cdef int number = small_int(seat)
        cdef int count = self.get().state.player_count
        if not 0 <= number < count:
            raise TerraMysticaError(f"there is no seat {shown(seat)}: seats are 0 to {count - 1}")
        return number

    cdef void begin(self, Board board, const native.Game& game, uint64_t seed, start) noexcept:
        # The old references go last, when the game is whole again: dropping one may run any code.
        old = self.owner, self._start
        self.tracked.reset(game)
        self.owner, self.own_seed, self._start = board, seed, start
        del old

    cdef Game blank(self):
        cdef Game other = allocate(Game, self, ())
        self.get()
        other.owner, other.own_seed = self.owner, self.own_seed
        return other

    cdef list events(self):
        cdef vector[native.Event] events = self.tracked.events()
        return [
            (<int>it.kind, it.seat, it.amount, stock_tuple(it.before), stock_tuple(it.after))
            for it in events
        ]

    cdef inline int number_of(self, object action) except? -1:
        if not PyIndex_Check(action):
            hint = "; for commands, use play()" if isinstance(action, str) else ""
            raise TypeError(f"an action is an integer, not {type(action).__name__}{hint}")
        return small_int(action)

    cdef inline int legal(self, object action) except -1:
        cdef int number = self.number_of(action)
        cdef const native.Game* game = self.get()
        if not self.tracked.is_legal(number):
            raise self.refusal(game.state.current_player, action, number)
        return number

    cdef object refusal(self, uint8_t seat, object action, int number):
        """The error for an action that is not legal."""
        cdef const native.Game* game = self.get()
        if game.state.is_over():
            message = f"action {shown(action)} comes too late: the game is over"
        else:
            message = self._explain(seat, action)
        return self.coded(message, seat, number if number < native.kNumActions else -1)

    cdef object coded(self, str message, uint8_t seat, int action):
        cdef string_view code = native.refusal_code(deref(self.get()), seat, action)
        return IllegalActionError(message, code=code.data()[:code.size()].decode())

    cdef Game in_state(self, const native.State& state):
        """A game like this one in another position, without history."""
        cdef Game other = self.blank()
        cdef native.Game game = deref(self.get())
        game.state = state
        other.tracked.reset(game)
        return other

    cdef Game asked(self, int seat):
        """The game with a seat as its current player, or None if that seat is not waiting."""
        cdef optional[native.State] state = native.as_asked(self.get().state, seat)
        return self.in_state(deref(state)) if state.has_value() else None

    # Playing

    @cython.critical_section
    def legal_actions(self, seat=None):
        """The actions open to the current player, in ascending order; none once it is over.

        With a `seat`, those open to that seat: none unless it is in `waiting_for`.
        """
        cdef Game game = self if seat is None else self.asked(self.seat(seat))
        return [] if game is None else game.listed()

    cdef list listed(self):
        cdef uint16_t[native.kNumActions] ids
        self.get()
        cdef Board board = self.owner
        cdef int i, count = self.tracked.list(ids)
        cdef list actions = PyList_New(count)
        cdef PyObject* action
        for i in range(count):
            action = PyList_GET_ITEM(board.actions, ids[i])
            if action == <PyObject*>None:
                return [board.action(ids[i]) for i in range(count)]
            Py_INCREF(<object>action)
            PyList_SET_ITEM(actions, i, <object>action)
        return actions

    @cython.critical_section
    def apply(self, action, seat=None):
        """Play an action, or any integer. If it is illegal, raise and change nothing.

        It is the current player's, or that of `seat`, which may be any of `waiting_for`.
        """
        cdef int number, who
        if seat is None:
            number = self.legal(action)
            self.tracked.apply(number)
            return
        who, number = self.seat(seat), self.number_of(action)
        if who == self.get().state.current_player and self.tracked.is_legal(number):
            self.tracked.apply(number)
        elif not self.tracked.apply_for(who, number):
            raise self.refusal(who, action, number)

    @cython.critical_section
    def resign(self, seat, forfeit=True):
        """Take a seat out of the game, in any phase. Its pieces stay, and the others play on.

        With `forfeit` it ranks last and cannot win. Without, it is ranked by its VP like any other.
        """
        cdef vector[native.Step] steps = vector[native.Step](1)
        if forfeit not in (True, False):
            raise TypeError(f"forfeit must be True or False, not {forfeit!r:.60}")
        steps[0].action, steps[0].argument = ID.RESIGN, 1 if forfeit else 0
        steps[0].seat = self.seat(seat)
        cdef string refusal = self.tracked.apply_move(steps)
        if not refusal.empty():
            raise self.coded(text_of(refusal), steps[0].seat, steps[0].action)

    @cython.critical_section
    def for_seat(self, seat):
        """A copy in which a seat of `waiting_for` is the current player: to preview, or for a bot.

        What others would be asked first is left out, and their sealed bids are 0.
        """
        cdef int who = self.seat(seat)
        cdef Game other = self.asked(who)
        if other is None:
            raise self.coded(f"seat {who} has nothing to decide now", who, ID.DONE)
        other._hide_bids(who)
        return other

    @cython.critical_section
    def undo(self):
        """Take back the last `apply`, `play` or `resign`."""
        self._rollback()
        if <int>self.get().payment:
            self.tracked.settle()

    @cython.critical_section
    def copy(self, payment=None, history=False):
        """An independent game in the same position, in another payment mode if one is named.

        Without `history`, its `undo` and `record` reach back no further than this position.
        """
        cdef bint keep = history
        cdef int mode = -1 if payment is None else payment_of(payment)
        cdef Game other = self.blank()
        other.tracked.reset(self.tracked.game())
        if keep:
            other.tracked.copy_history(self.tracked)
            other._start = self._start
        if mode >= 0 and mode != <int>other.tracked.game().payment:
            other.tracked.set_payment(<native.Payment>mode)
            other.tracked.settle()
            if not keep:
                other.tracked.reset(other.tracked.game())
        return other

    def __eq__(self, other):
        if not isinstance(other, Game):
            return NotImplemented
        cdef const native.Game* a
        cdef const native.Game* b
        with cython.critical_section(self, other):
            a, b = self.get(), (<Game>other).get()
            return a.board.key == b.board.key and native.same_position(a.state, b.state)

    # Reading

    @property
    @cython.critical_section
    def key(self):
        """64 bits that identify the position, board, rules and tiles, however they came about."""
        cdef const native.Game* game = self.get()
        return native.position_key(deref(game.board), game.state)

    @property
    @cython.critical_section
    def board(self):
        """The map."""
        self.get()
        return self.owner

    @property
    @cython.critical_section
    def seed(self):
        """The seed that drew the set-up."""
        return self.own_seed

    @property
    @cython.critical_section
    def payment(self):
        """`"exact"` or `"auto"`."""
        return PAYMENTS[<int>self.get().payment]

    @property
    @cython.critical_section
    def is_over(self):
        """Whether final scoring has taken place."""
        return self.get().state.is_over()

    @property
    @cython.critical_section
    def current_player(self):
        """The seat that must decide; -1 once the game is over."""
        cdef const native.Game* game = self.get()
        return -1 if game.state.is_over() else <int>game.state.current_player

    @property
    @cython.critical_section
    def waiting_for(self):
        """The seats that may act now, ascending: the current player, and any that need not wait."""
        return seats_in(native.waiting_seats(self.get().state))

    @property
    @cython.critical_section
    def winners(self):
        """The seats with the most VP among those that have not forfeited; none until it is over."""
        return seats_in(native.winners(self.get().state))

    @property
    @cython.critical_section
    def turn_player(self):
        """The seat whose turn it is, even while others answer; -1 once the game is over."""
        cdef const native.Game* game = self.get()
        return -1 if game.state.is_over() else <int>game.state.turn_player

    @property
    @cython.critical_section
    def round(self):
        """1 to 6, and 0 during set-up."""
        return self.get().state.round

    @property
    @cython.critical_section
    def turn_order(self):
        """The seats in this round's order of play."""
        cdef const native.Game* game = self.get()
        return tuple([game.state.order[i] for i in range(game.state.player_count)])

    @property
    @cython.critical_section
    def pass_order(self):
        """The order of the next round, as far as passing has fixed it."""
        cdef native.Seats order = native.pass_order(self.get().state)
        cdef int count = self.get().state.player_count
        return tuple([order[i] for i in range(count) if order[i] != native.kNobody])

    @property
    @cython.critical_section
    def scores(self):
        """VP by seat."""
        cdef const native.Game* game = self.get()
        return tuple([game.state.players[i].vp for i in range(game.state.player_count)])

    @cython.critical_section
    def projected_scores(self):
        """VP by seat, if final scoring took place now."""
        cdef const native.Game* game = self.get()
        cdef native.Scores scores = native.projected_scores(deref(game.board), game.state)
        return tuple([scores[i] for i in range(game.state.player_count)])

    @cython.critical_section
    def reachable(self, seat):
        """The names of the empty land hexes in a player's reach, affordable or not."""
        cdef int who = self.seat(seat)
        cdef const native.Game* game = self.get()
        return self.owner.named(native.reachable(deref(game.board), game.state, who))

    @cython.critical_section
    def largest_network(self, seat):
        """The number of buildings in a player's largest network, as in final scoring."""
        cdef int who = self.seat(seat)
        cdef const native.Game* game = self.get()
        return native.largest_network(deref(game.board), game.state, who)

    @cython.critical_section
    def spades_needed(self, seat, hex):
        """The spades that make a hex fit for a player to build on; None if nothing can."""
        cdef int bit = (<Board>self.board).find(hex), who = self.seat(seat)
        cdef const native.Game* game = self.get()
        cdef int spades = native.spades_needed(deref(game.board), game.state, who, bit)
        return None if spades < 0 else spades

    # Private: starting and storing

    @cython.critical_section
    def _begin(self, Board board not None, dict given not None, uint64_t seed, payment, start):
        """Start a new game from the fields of terra::Setup."""
        cdef native.Setup setup
        setup.players, setup.seed = given["players"], seed
        setup.rules.set_all_options(given["options"])
        setup.rules.auction = <native.Auction><int>given["auction"]
        setup.rules.variable_version = given["variable_version"]
        for faction in given["factions"]:
            setup.factions.push_back(<native.Faction><int>faction)
        setup.round_tiles = given["round_tiles"]
        setup.bonus_tiles = given["bonus_tiles"]
        setup.final_tile = <native.FinalTile><int>given["final_tile"]
        setup.starting_vp = given["starting_vp"]
        cdef native.Game game
        game.board, game.payment = board.board, <native.Payment>payment_of(payment)
        try:
            game.state = native.new_game(deref(board.board), setup)
        except ValueError as error:
            raise TerraMysticaError(str(error)) from None
        self.begin(board, game, seed, start)

    @cython.critical_section
    def _load(self, Board board not None, state, payment, uint64_t seed, start=None):
        """Start from an untrusted position: the result of _state() or of _state_bytes()."""
        cdef native.Game game
        if not isinstance(state, bytes):
            native.from_python(state, game.state)
        elif native.is_state_size(len(<bytes>state)):
            game.state = native.read_state(<bytes>state, len(<bytes>state))
        else:
            raise RecordError(f"a position has {native.kStateBytes} bytes, not {len(state)}")
        self.admit(board, game, payment, seed, start)

    @cython.critical_section
    def _complete(self, Board board not None, state, given, payment, uint64_t seed):
        """Start from the result of _state(), with the fields in terra::Given changed at will."""
        cdef native.Game game
        cdef native.Given fields
        native.from_python(state, game.state)
        native.from_python(given, fields)
        cdef string fault = native.complete(deref(board.board), game.state, fields)
        if not fault.empty():
            raise RecordError(text_of(fault))
        self.admit(board, game, payment, seed, None)

    @cython.critical_section
    def _load_native(self, Board board not None, bytes state not None, payment, uint64_t seed):
        """Start from the memory of a terra::State."""
        cdef native.Game game
        if <size_t>len(state) != sizeof(native.State):
            raise RecordError(f"a native state has {sizeof(native.State)} bytes")
        memcpy(<void*>&game.state, <const char*>state, sizeof(native.State))
        self.admit(board, game, payment, seed, None)

    cdef int admit(self, Board board, native.Game& game, payment, uint64_t seed, start) except -1:
        game.board = board.board
        game.payment = <native.Payment>payment_of(payment)
        cdef string fault = native.validate(deref(board.board), game.state)
        if not fault.empty():
            raise RecordError(f"not a valid position: {text_of(fault)}")
        native.refresh(deref(board.board), game.state)
        native.resume(deref(board.board), game.state)
        if <int>game.payment:
            native.settle(deref(board.board), game.state, game.payment)
        self.begin(board, game, seed, start)
        return 0

    @cython.critical_section
    def _with_payment(self, payment):
        """Change the mode in place, without settling, and return the game."""
        cdef native.Payment mode = <native.Payment>payment_of(payment)
        self.get()
        self.tracked.set_payment(mode)
        return self

    @cython.critical_section
    def _state_bytes(self):
        return <bytes>native.write_state(self.get().state)

    @cython.critical_section
    def _capsule(self):
        self.get()
        cdef Board board = self.owner
        cdef native.Game* game = new native.Game(self.tracked.game())
        capsule = PyCapsule_New(game, "terramystica.Game", release_game)
        PyCapsule_SetContext(capsule, <void*>board)
        Py_INCREF(board)
        return capsule

    @cython.critical_section
    def _hide_bids(self, viewer):
        """Forget the others' sealed maxima, and the history, which would give them away."""
        cdef int who = self.seat(viewer)
        cdef native.Game game = deref(self.get())
        native.hide_bids(game.state, who)
        self.tracked.reset(game)
        self._start = None

    # Private: exact steps and history

    @cython.critical_section
    def _apply_step(self, uint8_t seat, uint16_t action, int8_t argument=0):
        cdef native.Step step
        step.seat, step.action, step.argument = seat, action, argument
        self.get()
        cdef string refusal = self.tracked.apply_step(step)
        if not refusal.empty():
            raise self.coded(text_of(refusal), seat, action)
        return self.events()

    @cython.critical_section
    def _settle(self):
        self.get()
        self.tracked.settle()
        return self.events()

    @cython.critical_section
    def _trace(self):
        """The effects of the last _apply_step(), without those of what it set off."""
        cdef vector[native.Effect] trace = self.tracked.trace()
        cdef size_t logged = self.tracked.steps().size()
        return [
            (<int>it.kind, it.seat, it.what, it.where, it.amount)
            for it in trace
            if it.step + 1 == logged
        ]

    @cython.critical_section
    def _replay(self, bytes steps not None):
        """Apply the memory of an array of terra::Step, and settle."""
        cdef native.Step step
        cdef size_t i
        for i in range(len(steps) // sizeof(step)):
            memcpy(<void*>&step, <const char*>steps + i * sizeof(step), sizeof(step))
            self._apply_step(step.seat, step.action, step.argument)
        self._settle()

    @cython.critical_section
    def _mark(self):
        self.get()
        self.tracked.mark()

    @cython.critical_section
    def _rollback(self):
        self.get()
        if self.tracked.marks().empty():
            raise IllegalActionError(
                "there is nothing to undo; a copy keeps earlier moves only with history=True",
                code="nothing_to_undo",
            )
        self.tracked.undo()

    @cython.critical_section
    def _marks(self):
        cdef vector[size_t] marks = self.tracked.marks()
        return marks

    @cython.critical_section
    def _steps(self, size_t first=0):
        cdef vector[native.Step] steps
        cdef size_t i
        for i in range(first, self.tracked.steps().size()):
            steps.push_back(self.tracked.steps()[i])
        return [(step.seat, step.action, step.argument) for step in steps]

    @property
    @cython.critical_section
    def _step_count(self):
        return self.tracked.steps().size()

    @cython.critical_section
    def _as_decided(self, uint8_t seat, uint16_t action, int8_t argument):
        """A copy whose current player has a recorded step among their legal actions, or None."""
        cdef native.Step step
        step.seat, step.action, step.argument = seat, action, argument
        cdef optional[native.State] state = native.as_decided(deref(self.get()), step)
        return self.in_state(deref(state)) if state.has_value() else None

    @cython.critical_section
    def _origin(self):
        cdef Game other = self.blank()
        other.tracked.reset(self.tracked.origin())
        other._start = self._start
        return other

    # Private: the engine's checks on itself

    @cython.critical_section
    def _broken_invariant(self):
        cdef const native.Game* game = self.get()
        return text_of(native.check_invariants(deref(game.board), game.state))

    @cython.critical_section
    def _audit(self, uint64_t seed):
        """Play a copy on at random. Returns the first fault or "", and the actions up to it."""
        cdef vector[uint16_t] played
        cdef string fault = native.audit_random_game(deref(self.get()), seed, played)
        return text_of(fault), played

    # Private: questions about actions

    @cython.critical_section
    def _mask(self):
        cdef uint16_t[native.kNumActions] ids
        self.get()
        cdef int i, count = self.tracked.list(ids)
        cdef bytearray mask = bytearray(<int>native.kNumActions)
        for i in range(count):
            mask[ids[i]] = 1
        return mask

    @cython.critical_section
    def _is_legal(self, action):
        cdef int number = small_int(action)
        self.get()
        return self.tracked.is_legal(number)

    @cython.critical_section
    def _explain(self, seat, action):
        cdef int number = small_int(action), who = self.seat(seat)
        if not 0 <= number < native.kNumActions:
            return f"no action has the id {shown(action)}: ids are 0 to {NUM_ACTIONS - 1}"
        return text_of(native.explain_for(deref(self.get()), who, number))

    cdef int playable(self, object action) except -1:
        """Check that an id is in use on this board."""
        return (<Board>self.board)._action(action)

    cdef int playing(self, object seat) except -1:
        cdef int who = self.seat(seat)
        if self.get().state.players[who].faction == native.kNoFaction:
            raise IllegalActionError(f"seat {who} has no faction yet")
        return who

    @cython.critical_section
    def _preview(self, action, goods, offer, tuple decisions not None):
        """The fields of a Preview in order, made of the model's types and its list of decisions."""
        cdef int number = self.legal(action)
        cdef Board board = self.owner
        cdef int seat = self.get().state.current_player
        cdef native.Preview it = native.preview(deref(self.get()), number)
        return (
            tuple_new(goods, goods_tuple(it.cost)),
            tuple_new(goods, goods_tuple(it.gain)),
            it.vp,
            (it.cults[0], it.cults[1], it.cults[2], it.cults[3]),
            it.spades,
            it.tokens,
            tuple([board.action(conversion) for conversion in it.conversions]),
            tuple([tuple_new(offer, (seat, made.seat, made.amount)) for made in it.offers]),
            tuple_new(goods, goods_tuple(it.income)),
            tuple([decisions[<int>it.choices[i] - 1] for i in range(it.choices.size())]),
        )

    @cython.critical_section
    def _price(self, seat, action):
        cdef int number = self.playable(action), who = self.playing(seat)
        cdef const native.Game* game = self.get()
        cdef native.Price price = native.price(deref(game.board), game.state, who, number)
        return native.to_python(price, SimpleNamespace)

    # Private: the state in the core's numbers

    @cython.critical_section
    def _state(self):
        return native.to_python(self.get().state, SimpleNamespace)

    @cython.critical_section
    def _field(self, str name not None):
        return native.field_to_python(self.get().state, name.encode(), SimpleNamespace)

    @cython.critical_section
    def _raw_turn(self):
        return native.to_python(self.get().state.turn, SimpleNamespace)

    @cython.critical_section
    def _raw_offers(self):
        cdef native.State state = self.get().state
        return [
            native.to_python(state.offers[i], SimpleNamespace) for i in range(state.offer_count)
        ]

    @cython.critical_section
    def _raw_player(self, seat):
        cdef int who = self.seat(seat)
        return native.to_python(self.get().state.players[who], SimpleNamespace)

    @cython.critical_section
    def _holdings(self, seat):
        cdef int who = self.seat(seat)
        return native.to_python(native.holdings(self.get().state, who), SimpleNamespace)

    @cython.critical_section
    def _bonus_in_play(self):
        """A bit for each bonus tile in the supply or held, and perhaps the one for none."""
        cdef const native.Game* game = self.get()
        cdef unsigned tiles = game.state.bonus_supply
        cdef int seat
        for seat in range(game.state.player_count):
            tiles |= 1U << game.state.players[seat].bonus
            tiles |= 1U << native.holdings(game.state, seat).second_bonus
        return tiles

    @cython.critical_section
    def _dwelling_colors(self, seat):
        cdef int who = self.seat(seat)
        return native.dwelling_colors(self.get().state, who)

    @cython.critical_section
    def _errand_hexes(self):
        return native.errand_hexes(self.get().state)

    @cython.critical_section
    def _raw_rules(self):
        cdef native.Rules rules = self.get().state.rules
        return rules.all_options(), <int>rules.auction, rules.variable_version

    @property
    @cython.critical_section
    def _player_count(self):
        return self.get().state.player_count

    @property
    @cython.critical_section
    def _forfeited(self):
        return self.get().state.forfeited

    @property
    @cython.critical_section
    def _phase(self):
        return <int>self.get().state.phase

    @property
    @cython.critical_section
    def _decision(self):
        return <int>native.decision(self.get().state)

    @cython.critical_section
    def _faction(self, seat):
        cdef int who = self.seat(seat)
        return <int>self.get().state.players[who].faction

    @cython.critical_section
    def _stock(self, seat):
        cdef int who = self.seat(seat)
        return stock_tuple(native.stock_of(self.get().state.players[who]))

    @cython.critical_section
    def _standing(self, seat):
        """Passed, dropped, VP on passing, the priest limit, and the final tile's measure."""
        cdef int who = self.seat(seat)
        cdef const native.Game* game = self.get()
        return (
            game.state.has_passed(who),
            game.state.has_dropped(who),
            native.pass_vp(game.state, who),
            native.priest_limit(game.state, who),
            native.final_tile_measure(deref(game.board), game.state, who),
        )

    @cython.critical_section
    def _leech_gain(self, seat, uint16_t power):
        cdef int who = self.seat(seat)
        return native.leech_gain(self.get().state, who, power)

    @cython.critical_section
    def _income(self, seat):
        cdef int who = self.seat(seat)
        return goods_tuple(native.income(self.get().state, who))

    @cython.critical_section
    def _cult_steps_due(self, seat):
        cdef int who = self.seat(seat)
        return native.cult_steps_due(self.get().state, who)

    @cython.critical_section
    def _copies_left(self):
        """Of each favor tile, and of each town tile."""
        cdef native.State state = self.get().state
        return (
            [native.favor_copies_left(state, i) for i in range(12)],
            [native.town_copies_left(state, i) for i in range(8)],
        )

    @cython.critical_section
    def _contents(self, hex):
        """The terrain, building and owner of a hex, and whether it is part of a town."""
        cdef int bit = (<Board>self.board).find(hex)
        cdef const native.Game* game = self.get()
        cdef uint8_t owner = native.owner_at(game.state, bit)
        cdef bint in_town = game.state.town_marks.has(bit) or (
            owner != native.kNobody
            and native.town_buildings(deref(game.board), game.state, owner).has(bit)
        )
        return (
            <int>native.terrain_at(deref(game.board), game.state, bit),
            <int>native.building_at(game.state, bit),
            seat_or_none(owner),
            in_town,
        )
