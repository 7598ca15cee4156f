cdef extern from "bindings/refusals.hpp" namespace "terra":
    cdef struct Caught:
        string reason, code

    Caught caught()


cdef int refuse() except -1:
    cdef Caught it = caught()
    reason = "".join([c if c.isprintable() else ascii(c)[1:-1] for c in text_of(it.reason)])
    if it.code.empty():
        raise RuntimeError(reason)
    raise IllegalActionError(reason, code=text_of(it.code))


cdef extern from "notation/notation.hpp" namespace "terra::notation":
    ctypedef vector[string] Commands

    cdef cppclass Move:
        uint8_t seat
        native.Faction faction
        int round
        size_t first_step
        string text

    Commands split(const string&) except +
    bint has_known_form "terra::notation::is_command"(const string&) except +
    uint8_t seat_named "terra::notation::seat_of"(const native.State&, const string&) except +refuse
    uint16_t parse(const native.Game&, const string&) except +refuse
    string bare "terra::notation::text_of"(const native.Board&, int) except +refuse
    string spelled(const native.Game&, int) except +refuse
    void spell(const native.Board&, const native.State&, native.Step, Commands&) except +refuse
    bint waits_for_next(const native.State&, const string&) except +
    Commands merged(const Commands&) except +
    bint rules_take "terra::notation::is_forced"(const native.Game&, native.Step) except +
    vector[Move] moves_of(
        const native.Board&, const native.State&, const vector[native.Step]&
    ) except +refuse

cdef extern from "bindings/tracked_game.hpp" namespace "terra":
    void play_tracked(native.TrackedGame&, const string&, bint) except +refuse
    void run_tracked(native.TrackedGame&, uint8_t, const Commands&, bint) except +refuse
    void end_tracked_turn(native.TrackedGame&) except +refuse


cdef bytes spaced(line):
    """With one plain space for each run of white space."""
    return " ".join(str.split(line)).encode("utf-8", "replace")


cdef Commands commands_in(texts) except *:
    return [spaced(text) for text in texts]


cdef list texts_of(const Commands& commands):
    return [text_of(commands[i]) for i in range(commands.size())]


cdef native.Step step_of(uint8_t seat, uint16_t action, int8_t argument) noexcept:
    cdef native.Step step
    step.seat, step.action, step.argument = seat, action, argument
    return step


def split_commands(line):
    return texts_of(split(spaced(line)))


def merge_commands(commands):
    return texts_of(merged(commands_in(commands)))


def is_command(text):
    return has_known_form(spaced(text))


def action_text(Board board not None, int action):
    return text_of(bare(deref(board.board), action))


def seat_of(Game game not None, name):
    cdef string wanted = spaced(name)
    with cython.critical_section(game):
        return seat_named(game.get().state, wanted)


def parse_action(Game game not None, text):
    if not isinstance(text, str):
        raise TypeError(f"notation is text, not {type(text).__name__}")
    cdef string line = spaced(text)
    cdef int number
    with cython.critical_section(game):
        number = parse(deref(game.get()), line)
        return game.owner.action(number)


def spell_action(Game game not None, action):
    cdef int number = game.playable(action)
    with cython.critical_section(game):
        return text_of(spelled(deref(game.get()), number))


def spell_step(Game game not None, uint8_t seat, uint16_t action, int8_t argument=0):
    cdef Commands commands
    cdef const native.Game* it
    with cython.critical_section(game):
        it = game.get()
        spell(deref(it.board), it.state, step_of(seat, action, argument), commands)
    return texts_of(commands)


def is_forced(Game game not None, step):
    seat, action, argument = step
    cdef native.Step it = step_of(seat, action, argument)
    with cython.critical_section(game):
        return rules_take(deref(game.get()), it)


def played_moves(Game game not None):
    cdef vector[Move] moves
    cdef native.Game start
    with cython.critical_section(game):
        game.get()
        start = game.tracked.origin()
        moves = moves_of(deref(start.board), start.state, game.tracked.steps())
    return [(it.seat, <int>it.faction, it.round, text_of(it.text), it.first_step) for it in moves]


def play_lines(Game game not None, text, bint strict):
    if not isinstance(text, str):
        raise TypeError(f"commands are text, not {type(text).__name__}; for an action, use apply()")
    cdef string lines = b"\n".join([spaced(line) for line in str.splitlines(text)])
    with cython.critical_section(game):
        game.get()
        play_tracked(game.tracked, lines, strict)


def run_commands(Game game not None, seat, commands, bint as_ledger):
    """Each command is asked for only once those before it are played, or wait for it."""
    cdef Commands given
    cdef int who
    events, commands = [], iter(commands)
    for command in commands:
        given = commands_in([command])
        with cython.critical_section(game):
            waits = waits_for_next(game.get().state, given[0])
        if waits and (following := next(commands, None)):
            given.push_back(spaced(following))
        with cython.critical_section(game):
            who = game.seat(seat)
            run_tracked(game.tracked, who, given, as_ledger)
            events += game.events()
    return events


def end_turn(Game game not None):
    with cython.critical_section(game):
        game.get()
        end_tracked_turn(game.tracked)
        return game.events()
