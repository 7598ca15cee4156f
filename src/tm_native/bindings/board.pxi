def built_in_names():
    return [
        native.kMaps[i].name.data()[:native.kMaps[i].name.size()].decode()
        for i in range(sizeof(native.kMaps) // sizeof(native.Map))
    ]


def built_in_layout(str name):
    """The rows of a built-in board, and the letter of the first."""
    cdef native.Board* board = native.new_built_in_board(name.encode())
    try:
        return tuple([text_of(row) for row in board.rows]), chr(board.first_row)
    finally:
        del board


cdef void release_board(object capsule) noexcept:
    Py_XDECREF(<PyObject*>PyCapsule_GetContext(capsule))


cdef void release_game(object capsule) noexcept:
    cdef native.Game* game = <native.Game*>PyCapsule_GetPointer(capsule, "terramystica.Game")
    del game
    release_board(capsule)


@cython.no_gc_clear
cdef class Board:
    cdef native.Board* board
    cdef list actions  # by id; None until first needed
    cdef dict made  # the same: of two threads that make an action, it keeps the first one's
    cdef dict hexes  # by name, in the usual spelling and in upper case
    cdef readonly tuple _names  # by bit; None where there is no hex

    # Built here and not in __init__, so that no Board is ever without its map or changes it.
    def __cinit__(self, rows, str first_row="A"):
        cdef vector[string] layout
        for row in rows:
            if not isinstance(row, str):
                raise TypeError(f"a board's rows are strings, not {type(row).__name__}")
            layout.push_back(str.encode(row, "ascii", "replace"))
        try:
            self.board = new native.Board(layout, ord(first_row) if first_row in ("A", "B") else 0)
        except ValueError as error:
            raise BoardError(str(error)) from None
        self.actions, self.made = [None] * native.kNumActions, {}
        self._names = tuple([text_of(self.board.name(i)) or None for i in range(native.kHexBits)])
        self.hexes = {}
        for bit, name in enumerate(self._names):
            if name is not None:
                self.hexes[name] = self.hexes[name.upper()] = bit

    def __dealloc__(self):
        del self.board

    cdef int find(self, object name) except -1:
        if not isinstance(name, str):
            raise TypeError(f"a hex is named by a string such as 'E6', not {name!r:.60}")
        bit = self.hexes.get(name)
        if bit is None:
            bit = self.hexes.get(name.strip().upper())
            if bit is None:
                raise BoardError(f"this board has no hex {name!r:.60}")
        return bit

    cdef tuple named(self, native.Bitboard hexes):
        cdef list names = []
        while hexes.any():
            names.append(self._names[hexes.first()])
            hexes = hexes.without_first()
        return tuple(names)

    cdef object action(self, int number):
        action = <object>PyList_GET_ITEM(self.actions, number)
        if action is None:
            action = self.actions[number] = self.made.setdefault(number, self._make_action(number))
        return action

    def neighbors(self, hex):
        """The names of the hexes that share an edge with `hex`, rivers too, in reading order."""
        return self.named(self.board.neighbors[self.find(hex)])

    def distance(self, a, b):
        """The number of steps between two hexes, whatever lies on the way."""
        return self.board.distance(self.find(a), self.find(b))

    @property
    def rows(self):
        """A string for each row, with a letter for each cell."""
        return tuple([text_of(row) for row in self.board.rows])

    @property
    def _first_row(self):
        return chr(self.board.first_row)

    def _hex(self, name):
        return self.find(name)

    def _cell(self, name):
        return self.board.cell_of[self.find(name)]

    def _place(self, name):
        """A hex's usual name, its cell, its half column, and whether it is on the edge."""
        cdef int bit = self.find(name)
        cdef int cell = self.board.cell_of[bit]
        return self._names[bit], cell, self.board.half_column(bit), self.board.edge.has(bit)

    def _name_at(self, int cell, int span=-1):
        """The hex in a cell, or the far end of a bridge from it; None if there is none."""
        cdef int bit = self.board.hex_of[cell] if 0 <= cell < native.kCells else native.kNoHex
        if 0 <= span < 3:
            bit = min(bit + <int>native.kBridgeSpans[span], <int>native.kNoHex)
        return self._names[bit]

    def _bridge_starts(self, int span):
        return self.named(self.board.bridge_sites[span]) if 0 <= span < 3 else ()

    def _action(self, action):
        cdef int number = small_int(action)
        if not 0 <= number < native.kNumActions:
            raise IllegalActionError(f"no action has the id {shown(action)}", code="unknown_action")
        return self.action(number)

    def _capsule(self):
        capsule = PyCapsule_New(self.board, "terramystica.Board", release_board)
        PyCapsule_SetContext(capsule, <void*>self)
        Py_INCREF(self)
        return capsule
