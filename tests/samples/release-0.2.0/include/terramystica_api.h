/* The stable native interface of terramystica, for extension modules in C, C++ or Cython.
 * Nothing is linked: the functions come as a table from the installed package. A later version
 * only adds to the end of the table, so a module built against this one keeps working. */
#ifndef TERRAMYSTICA_API_H
#define TERRAMYSTICA_API_H

#include <Python.h>
#include <stdint.h>

#define TM_API_VERSION 2
#define TM_NUM_ACTIONS 3008
#define TM_MAX_PLAYERS 5

/* A position with its payment mode. Copy it by assignment, and never store it in a file.
 * It points to its board, so the Board of the Game that it came from must stay alive. */
typedef union {
  unsigned char opaque[1040];
  uint64_t alignment;
} tm_position;

typedef struct {
  int vp, coins, workers, priests;
  int power[3];
  int cults[4];
  int income_coins, income_workers, income_priests, income_power;
  int buildings[5]; /* on the map: dwellings, trading posts, temples, stronghold, sanctuary */
  int shipping, digging;
} tm_player;

/* The network of the `best` bot. One thread uses it at a time. */
typedef struct tm_evaluator tm_evaluator;

/* Only load, to_game and new_evaluator need the GIL. A position must come from load, and a seat be
 * in the game. */
typedef struct {
  int version;

  /* Returns 0, or -1 with an exception set. */
  int (*load)(PyObject* game, tm_position* position);
  /* A new Game with no history, or NULL with an exception set. `like` is a Game on that Board. */
  PyObject* (*to_game)(const tm_position* position, PyObject* like);

  /* Writes up to TM_NUM_ACTIONS ids in ascending order and returns how many: 0 once it is over. */
  int (*legal_actions)(const tm_position* position, uint16_t* actions);
  /* Returns 0, or -1 for an illegal action, which changes nothing. */
  int (*apply)(tm_position* position, int action);
  /* Faster, but the action must be legal. */
  void (*apply_unchecked)(tm_position* position, int action);
  /* Plays to the end as the `random` bot does. */
  void (*play_random)(tm_position* position, uint64_t seed);

  int (*players)(const tm_position* position);
  int (*current_player)(const tm_position* position); /* -1 once the game is over */
  int (*round)(const tm_position* position);
  uint64_t (*key)(const tm_position* position);
  /* These two write TM_MAX_PLAYERS numbers, by seat. */
  void (*scores)(const tm_position* position, int* scores);
  void (*projected_scores)(const tm_position* position, int* scores);
  void (*player)(const tm_position* position, int seat, tm_player* player);
  int (*largest_network)(const tm_position* position, int seat);

  /* Since version 2. */

  /* NULL with an exception set if it fails. Give it to free_evaluator in the end. */
  tm_evaluator* (*new_evaluator)(void);
  void (*free_evaluator)(tm_evaluator* evaluator);
  /* As Game.evaluate. Writes TM_MAX_PLAYERS numbers to each, by seat. It is quickest on a position
   * near the last one. */
  void (*evaluate)(tm_evaluator* evaluator, const tm_position* position, double* scores,
                   double* wins);
} tm_api;

/* Call it once, with the GIL. Returns NULL with an exception set if the package is missing or is
 * older than this header. */
static inline const tm_api* tm_import(void) {
  const tm_api* api = (const tm_api*)PyCapsule_Import("terramystica._core.API", 0);
  if (api != NULL && api->version < TM_API_VERSION) {
    PyErr_Format(PyExc_ImportError, "this module needs version %d of terramystica's API, not %d",
                 TM_API_VERSION, api->version);
    return NULL;
  }
  return api;
}

#endif
