/* A game loop in C, with lives, undo, saving and hints: a beginner's board that needs no guess, played from
 * standard input.
 *
 *     cc play.c -o play $(pkg-config --cflags --libs demine)
 *     ./play [SEED]
 */
#include <demine.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROWS = 9, COLS = 9, MINES = 10, LIVES = 3 };

/* Room for any save of a board of this size, whose history is limited. */
enum { LONGEST_LINE = 8192 };

/* Has each mine that was hit cost a life. While one is left, the move is taken back and its mines are
 * flagged. They are revealed too, so that hints can reason from them. Returns the status. */
static int32_t lose_lives(demine_game *game) {
  uint32_t rows[MINES], cols[MINES];
  for (uint32_t row = 1; row <= ROWS; row++) {
    for (uint32_t col = 1; col <= COLS; col++) {
      if (demine_cell(game, row, col) == DEMINE_CELL_EXPLODED) demine_reveal_mine(game, row, col);
    }
  }
  int32_t lost = demine_known_mines(game, rows, cols, MINES);
  if (lost >= LIVES) return demine_status(game);
  demine_undo(game);
  for (int32_t mine = 0; mine < lost; mine++) demine_flag(game, rows[mine], cols[mine]);
  printf("that was a mine; lives left: %" PRId32 "\n", LIVES - lost);
  return demine_status(game);
}

/* Draws the board after a call that gave `status`, unless that is an error, and passes it on. */
static int32_t shown(demine_game *game, int32_t status) {
  char board[ROWS * (COLS + 1) + 1];
  if (status < 0) return status;
  if (status == DEMINE_STATUS_LOST) status = lose_lives(game);
  demine_render(game, board, sizeof board);
  puts(board);
  if (status == DEMINE_STATUS_LOST) puts("that was the last life; undo or restart");
  return status;
}

/* Draws the board with the clues of the player's latest hint as [1], and the hinted cell as (.). */
static void highlight(const demine_player *player, const demine_game *game, uint32_t hint_row,
                      uint32_t hint_col) {
  char board[ROWS * (COLS + 1) + 1];
  const char *brackets[ROWS][COLS] = {{NULL}};
  for (int32_t deduction = 0; deduction < demine_player_proof_length(player); deduction++) {
    uint32_t rows[ROWS * COLS], cols[ROWS * COLS];
    int32_t count = demine_player_proof_clues(player, (uint32_t)deduction, rows, cols, ROWS * COLS);
    for (int32_t clue = 0; clue < count; clue++) brackets[rows[clue] - 1][cols[clue] - 1] = "[]";
  }
  brackets[hint_row - 1][hint_col - 1] = "()";
  demine_render(game, board, sizeof board);
  for (int row = 0; row < ROWS; row++) {
    for (int col = 0; col < COLS; col++) {
      const char *pair = brackets[row][col] ? brackets[row][col] : "  ";
      printf("%c%c%c", pair[0], board[row * (COLS + 1) + col], pair[1]);
    }
    putchar('\n');
  }
}

/* Says which move the built-in player would make and why, and then makes it or highlights it. */
static int32_t hint(demine_player *player, demine_game *game, bool is_played) {
  uint32_t row, col;
  char reason[1000];
  int32_t kind = demine_player_hint(player, game, &row, &col);
  if (kind < 0) return kind;
  demine_player_reason(player, reason, sizeof reason);
  printf("%s %" PRIu32 " %" PRIu32 "  # %s\n", kind == DEMINE_HINT_MINE ? "flag" : "step", row,
         col, reason);
  if (!is_played) {
    highlight(player, game, row, col);
    return demine_status(game);
  }
  if (kind == DEMINE_HINT_MINE) return shown(game, demine_flag(game, row, col));
  if (demine_cell(game, row, col) == DEMINE_CELL_FLAG) demine_unflag(game, row, col);
  return shown(game, demine_step(game, row, col));
}

/* Prints the command that brings this game back, in this run or a later one. */
static int32_t save(const demine_game *game) {
  char saved[LONGEST_LINE];
  demine_save(game, saved, sizeof saved);
  printf("restore %s\n", saved);
  return demine_status(game);
}

/* Replaces `*game`, unless the save is refused. */
static int32_t restore(const char *saved, demine_game **game) {
  demine_game *restored;
  int32_t result = demine_restore(saved, &restored);
  if (result < 0) return result;
  if (demine_rows(restored) == ROWS && demine_cols(restored) == COLS) {
    demine_free(*game);
    *game = restored;
  } else {
    puts("that game is on a board of another size");
    demine_free(restored);
  }
  return shown(*game, demine_status(*game));
}

/* Returns the status after the command on `line`, or the library's error. */
static int32_t obey(const char *line, demine_player *player, demine_game **current) {
  demine_game *game = *current;
  char verb[9] = "";
  uint32_t row = 0, col = 0;
  if (sscanf(line, "%8s %9" SCNu32 " %9" SCNu32, verb, &row, &col) == 3) {
    if (strcmp(verb, "step") == 0) return shown(game, demine_step(game, row, col));
    if (strcmp(verb, "flag") == 0) return shown(game, demine_flag(game, row, col));
    if (strcmp(verb, "unflag") == 0) return shown(game, demine_unflag(game, row, col));
    if (strcmp(verb, "chord") == 0) return shown(game, demine_chord(game, row, col));
  }
  if (strcmp(verb, "undo") == 0) return shown(game, demine_undo(game));
  if (strcmp(verb, "redo") == 0) return shown(game, demine_redo(game));
  if (strcmp(verb, "restart") == 0) return shown(game, demine_restart(game));
  if (strcmp(verb, "hint") == 0) return hint(player, game, false);
  if (strcmp(verb, "auto") == 0) return hint(player, game, true);
  if (strcmp(verb, "save") == 0) return save(game);
  if (strcmp(verb, "restore") == 0) return restore(strstr(line, verb) + strlen(verb), current);
  puts("type step, flag, unflag or chord with ROW COL, or undo, redo, restart, hint, auto or save");
  return demine_status(game);
}

int main(int argc, char **argv) {
  static const char *const status_names[] = {"playing", "won", "lost"};
  uint64_t seed = argc > 1 ? strtoull(argv[1], NULL, 10) : (uint64_t)time(NULL);
  demine_game *game = NULL;
  demine_player *player = NULL;
  char line[LONGEST_LINE];

  if (demine_new(ROWS, COLS, MINES, DEMINE_RULES_NOGUESS, seed, &game) < 0 ||
      demine_player_new(DEMINE_LEVEL_STRONG, &player) < 0) {
    fprintf(stderr, "%s\n", demine_last_error());
    demine_free(game);
    return EXIT_FAILURE;
  }

  shown(game, demine_status(game));
  while (demine_status(game) != DEMINE_STATUS_WON && fgets(line, sizeof line, stdin)) {
    if (obey(line, player, &game) < 0) puts(demine_last_error());
  }
  if (demine_bbbv(game) >= 0) {
    printf("3BV %" PRId32 " of %" PRId32 " in %" PRId32 " clicks\n", demine_bbbv_solved(game),
           demine_bbbv(game), demine_clicks(game));
  }
  puts(status_names[demine_status(game)]);

  demine_player_free(player);
  demine_free(game);
  return EXIT_SUCCESS;
}
