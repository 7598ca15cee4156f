# The stable native interface of terramystica. terramystica_api.h describes each function.

from libc.stdint cimport uint16_t, uint64_t


cdef extern from "terramystica_api.h":
    enum:
        TM_API_VERSION
        TM_NUM_ACTIONS
        TM_MAX_PLAYERS

    ctypedef struct tm_position:
        pass

    ctypedef struct tm_player:
        int vp, coins, workers, priests
        int[3] power
        int[4] cults
        int income_coins, income_workers, income_priests, income_power
        int[5] buildings
        int shipping, digging

    ctypedef struct tm_evaluator:
        pass

    ctypedef struct tm_api:
        int version
        int (*load)(object game, tm_position* position) except -1
        object (*to_game)(const tm_position* position, object like)
        int (*legal_actions)(const tm_position* position, uint16_t* actions) noexcept nogil
        int (*apply)(tm_position* position, int action) noexcept nogil
        void (*apply_unchecked)(tm_position* position, int action) noexcept nogil
        void (*play_random)(tm_position* position, uint64_t seed) noexcept nogil
        int (*players)(const tm_position* position) noexcept nogil
        int (*current_player)(const tm_position* position) noexcept nogil
        int (*round)(const tm_position* position) noexcept nogil
        uint64_t (*key)(const tm_position* position) noexcept nogil
        void (*scores)(const tm_position* position, int* scores) noexcept nogil
        void (*projected_scores)(const tm_position* position, int* scores) noexcept nogil
        void (*player)(const tm_position* position, int seat, tm_player* player) noexcept nogil
        int (*largest_network)(const tm_position* position, int seat) noexcept nogil
        tm_evaluator* (*new_evaluator)() except NULL
        void (*free_evaluator)(tm_evaluator* evaluator) noexcept nogil
        void (*evaluate)(
            tm_evaluator* evaluator, const tm_position* position, double* scores, double* wins
        ) noexcept nogil

    const tm_api* tm_import() except NULL
