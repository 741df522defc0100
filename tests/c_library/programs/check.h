/* What the test programs share. The first check that fails says where, and ends the program. */
#ifndef CHECK_H
#define CHECK_H

#include <demine.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                                     \
  do {                                                                                       \
    if (!(condition)) {                                                                      \
      fprintf(stderr, "%s:%d: in %s: %s\nlast error: %s\n", __FILE__, __LINE__, __func__,    \
              #condition, demine_last_error());                                              \
      exit(EXIT_FAILURE);                                                                    \
    }                                                                                        \
  } while (0)

/* The call fails with DEMINE_ERROR_`code`, and with a message that holds `words`. */
#define REFUSED(call, code, words) \
  CHECK((call) == DEMINE_ERROR_##code && strstr(demine_last_error(), words) != NULL)

static inline demine_game *loaded(const char *layout, uint32_t rules) {
  demine_game *game = NULL;
  CHECK(demine_load(layout, rules, &game) == 0);
  return game;
}

static inline demine_game *dealt(uint32_t rows, uint32_t cols, uint32_t mines, uint32_t rules,
                                 uint64_t seed) {
  demine_game *game = NULL;
  CHECK(demine_new(rows, cols, mines, rules, seed, &game) == 0);
  return game;
}

static inline int shows(const demine_game *game, const char *expected) {
  char board[1024];
  return demine_render(game, board, sizeof board) > 0 && strcmp(board, expected) == 0;
}

static inline int is_near(double value, double expected) {
  return value - expected < 1e-9 && expected - value < 1e-9;
}

#endif
