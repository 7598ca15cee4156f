# cython: auto_pickle=False, freethreading_compatible=True
"""The native halves of Game and Board: the calls that are made millions of times.

No method runs Python code between reading a position and changing it, so the GIL alone keeps
two threads on one game from corrupting it. Where Python has no GIL, a critical section on every
`def` of Game stands in for it; like the GIL, that is let go whenever Python code runs.
"""

cimport cython
from cpython.list cimport PyList_GET_ITEM, PyList_New, PyList_SET_ITEM
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.number cimport PyIndex_Check, PyNumber_Index
from cpython.object cimport PyObject
from cpython.pycapsule cimport (
    PyCapsule_GetContext,
    PyCapsule_GetPointer,
    PyCapsule_New,
    PyCapsule_SetContext,
)
from cpython.ref cimport Py_INCREF, Py_XDECREF
from cython.operator cimport dereference as deref
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy
from libcpp.optional cimport optional
from libcpp.string cimport string
from libcpp.string_view cimport string_view
from libcpp.vector cimport vector

cimport native
from terramystica_api cimport tm_api, tm_evaluator, tm_position

from types import SimpleNamespace

from terramystica.errors import BoardError, IllegalActionError, RecordError, TerraMysticaError

NUM_ACTIONS = <int>native.kNumActions
cdef object constants = native.constants_to_python(SimpleNamespace)
ID, LIMIT, CODE, OPTION = constants.ids, constants.limits, constants.codes, constants.options


cdef int small_int(object number) except? -1:
    """Any integer as a C int. One too large for any use becomes -2."""
    cdef int overflow = 0
    cdef long value = PyLong_AsLongAndOverflow(number, &overflow)
    return -2 if overflow or not -2**30 < value < 2**30 else <int>value


cdef str shown(object number):
    """An integer for a message. Python refuses to print the longest."""
    number = PyNumber_Index(number)
    return int.__repr__(number) if number.bit_length() < 200 else "a number that large"


cdef str text_of(const string& text):
    return text.data()[:text.size()].decode("utf-8", "replace")


def tables():
    """The printed tables, with the core's field names."""
    return native.tables_to_python(SimpleNamespace)


def decode(action):
    """The kind, subject, amount and cell of an id; the kind is 0 if the id is not in use."""
    cdef int number = small_int(action)
    if not 0 <= number < native.kNumActions:
        return 0, 0, 0, 0
    cdef native.ActionParts parts = native.parts_of(number)
    return <int>parts.kind, parts.subject, parts.amount, parts.cell


def scored_rounds(uint8_t faction, uint8_t round):
    """The rounds whose tiles pay a faction in that round."""
    return native.scored_rounds(<native.Faction>faction, round)


def own_rates(uint8_t faction, bint has_stronghold):
    """The numbers of the conversions that a faction makes in place of the usual ones."""
    return native.own_rates(<native.Faction>faction, has_stronghold)


def resolve_auction(maxima, int players):
    """`maxima` is padded to five rows of five."""
    cdef native.Maxima table
    native.from_python(maxima, table)
    if not 1 <= players <= 5:
        raise TerraMysticaError("an auction has 1 to 5 players")
    cdef native.Lots lots = native.resolve_auction(table, players)
    return [(lots[i].holder, lots[i].price) for i in range(players)]


include "board.pxi"
include "game.pxi"
include "notation.pxi"
include "function_table.pxi"
