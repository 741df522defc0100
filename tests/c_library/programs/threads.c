/* A game on each of several threads, while all of them read one more. */
#include <pthread.h>

#include "check.h"

enum { THREADS = 4, GAMES = 5 };

struct work {
  const demine_game *shared;
  uint32_t number;
  char boards[GAMES][91];
};

static void *play(void *argument) {
  struct work *work = argument;
  demine_game *game = dealt(9, 9, 12, DEMINE_RULES_NOGUESS, 0), *clone;
  demine_player *player;
  char own_message[20];
  sprintf(own_message, "row %u ", (unsigned)(100 + work->number));
  CHECK(demine_step(game, 100 + work->number, 1) == DEMINE_ERROR_OUT_OF_RANGE);
  CHECK(demine_player_new(DEMINE_LEVEL_FAST, &player) == 0);

  for (uint32_t round = 0; round < GAMES; round++) {
    CHECK(demine_redeal(game, work->number * GAMES + round) == 0);
    CHECK(demine_player_play_out(player, game) == DEMINE_STATUS_WON);
    CHECK(demine_solution(game, work->boards[round], sizeof work->boards[round]) == 90);
    CHECK(demine_clone(work->shared, &clone) == 0);
    CHECK(demine_step(clone, 1, 2) == DEMINE_STATUS_WON && shows(work->shared, "..\n"));
    demine_free(clone);
  }

  CHECK(strstr(demine_last_error(), own_message) != NULL);
  demine_player_free(player);
  demine_free(game);
  return NULL;
}

int main(void) {
  demine_game *shared = loaded("x.", DEMINE_RULES_CLASSIC);
  struct work together[THREADS], alone;
  pthread_t threads[THREADS];

  for (uint32_t number = 0; number < THREADS; number++) {
    together[number].shared = shared;
    together[number].number = number;
    CHECK(pthread_create(&threads[number], NULL, play, &together[number]) == 0);
  }
  for (uint32_t number = 0; number < THREADS; number++) {
    CHECK(pthread_join(threads[number], NULL) == 0);
  }
  CHECK(strcmp(demine_last_error(), "") == 0);

  alone.shared = shared;
  for (alone.number = 0; alone.number < THREADS; alone.number++) {
    play(&alone);
    CHECK(memcmp(alone.boards, together[alone.number].boards, sizeof alone.boards) == 0);
  }
  demine_free(shared);
  return EXIT_SUCCESS;
}
