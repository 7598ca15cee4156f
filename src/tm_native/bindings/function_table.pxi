cdef extern from "bindings/function_table.hpp" namespace "terra":
    void fill_function_table(tm_api&)


cdef Game as_game(object game):
    if not isinstance(game, Game):
        raise TypeError(f"expected a Game, not {type(game).__name__}")
    return game


cdef int load_position(object game, tm_position* position) except -1:
    with cython.critical_section(game):
        memcpy(<void*>position, as_game(game).get(), sizeof(native.Game))
    return 0


cdef object position_to_game(const tm_position* position, object like):
    cdef native.Game game
    memcpy(<void*>&game, position, sizeof(native.Game))
    cdef Game result
    with cython.critical_section(like):
        result = as_game(like).blank()
    if game.board != result.owner.board:
        raise BoardError("the position did not come from a game on this Board")
    result.tracked.reset(game)
    return result


cdef tm_evaluator* new_evaluator() except NULL:
    # The network lives in the other module, and its weights in the package.
    from terramystica.bots.weights import forecaster
    return <tm_evaluator*>PyCapsule_GetPointer(forecaster().new_judge(), "terramystica.Judge")


cdef tm_api function_table
fill_function_table(function_table)
function_table.load = load_position
function_table.to_game = position_to_game
function_table.new_evaluator = new_evaluator
API = PyCapsule_New(&function_table, "terramystica._core.API", NULL)
