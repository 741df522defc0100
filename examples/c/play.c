/* A game loop in C: a beginner's board that needs no guess, played from standard input.
 *
 *     cc play.c -o play $(pkg-config --cflags --libs demine)
 *     ./play [SEED]
 */
#include <demine.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROWS = 9, COLS = 9, MINES = 10 };

static void show(const demine_game *game) {
  char board[ROWS * (COLS + 1) + 1];
  demine_render(game, board, sizeof board);
  puts(board);
}

/* Lets the built-in player make one move, and say why. */
static int32_t play_hint(demine_player *player, demine_game *game) {
  uint32_t row, col;
  char reason[1000];
  int32_t kind = demine_player_hint(player, game, &row, &col);
  if (kind < 0) return kind;
  demine_player_reason(player, reason, sizeof reason);
  printf("%s %" PRIu32 " %" PRIu32 "  # %s\n", kind == DEMINE_HINT_MINE ? "flag" : "step", row,
         col, reason);
  if (kind == DEMINE_HINT_MINE) return demine_flag(game, row, col);
  demine_unflag(game, row, col);
  return demine_step(game, row, col);
}

/* Returns the status after the command on `line`, or the library's error. */
static int32_t obey(const char *line, demine_player *player, demine_game *game) {
  char verb[8] = "";
  uint32_t row = 0, col = 0;
  int words = sscanf(line, "%7s %9" SCNu32 " %9" SCNu32, verb, &row, &col);
  if (words == 3 && strcmp(verb, "step") == 0) return demine_step(game, row, col);
  if (words == 3 && strcmp(verb, "flag") == 0) return demine_flag(game, row, col);
  if (words == 3 && strcmp(verb, "unflag") == 0) return demine_unflag(game, row, col);
  if (words == 3 && strcmp(verb, "chord") == 0) return demine_chord(game, row, col);
  if (words == 1 && strcmp(verb, "auto") == 0) return play_hint(player, game);
  puts("type step, flag, unflag or chord with ROW COL, or auto to have a move made for you");
  return demine_status(game);
}

int main(int argc, char **argv) {
  static const char *const status_names[] = {"playing", "won", "lost"};
  uint64_t seed = argc > 1 ? strtoull(argv[1], NULL, 10) : (uint64_t)time(NULL);
  demine_game *game = NULL;
  demine_player *player = NULL;
  char line[100];

  if (demine_new(ROWS, COLS, MINES, DEMINE_RULES_NOGUESS, seed, &game) < 0 ||
      demine_player_new(DEMINE_LEVEL_STRONG, &player) < 0) {
    fprintf(stderr, "%s\n", demine_last_error());
    demine_free(game);
    return EXIT_FAILURE;
  }

  show(game);
  while (demine_status(game) == DEMINE_STATUS_PLAYING && fgets(line, sizeof line, stdin)) {
    if (obey(line, player, game) < 0) {
      puts(demine_last_error());
    } else {
      show(game);
    }
  }
  puts(status_names[demine_status(game)]);

  demine_player_free(player);
  demine_free(game);
  return EXIT_SUCCESS;
}
