"""A bot that tries each action with random games to the end, all without the GIL."""

from libc.stdint cimport uint16_t, uint64_t
from terramystica_api cimport TM_MAX_PLAYERS, TM_NUM_ACTIONS, tm_api, tm_import, tm_position

cdef const tm_api* api = tm_import()


cdef int best_action(const tm_position* root, int rollouts, uint64_t seed) noexcept nogil:
    cdef uint16_t[TM_NUM_ACTIONS] actions
    cdef int[TM_MAX_PLAYERS] scores
    cdef tm_position position
    cdef int seat = api.current_player(root)
    cdef int i, rollout, total, best = -1, best_total = 0
    for i in range(api.legal_actions(root, actions)):
        total = 0
        for rollout in range(rollouts):
            position = root[0]  # a copy is an assignment
            api.apply_unchecked(&position, actions[i])
            api.play_random(&position, seed + rollout)
            api.scores(&position, scores)
            total += scores[seat]
        if best < 0 or total > best_total:
            best, best_total = actions[i], total
    return best


cdef class RolloutBot:
    cdef int rollouts
    cdef uint64_t seed

    def __init__(self, rollouts=20):
        self.rollouts = rollouts

    def reset(self, seat, seed):
        self.seed = seed

    def choose(self, game):
        cdef tm_position root
        cdef int action
        api.load(game, &root)
        with nogil:
            action = best_action(&root, self.rollouts, self.seed ^ api.key(&root))
        return action
