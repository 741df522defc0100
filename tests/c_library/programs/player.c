/* The built-in player, and boards that need no guess. */
#include "check.h"

static demine_player *player_at(uint32_t level) {
  demine_player *player = NULL;
  CHECK(demine_player_new(level, &player) == 0);
  return player;
}

static void at_every_level_the_best_move_is_the_safe_one(void) {
  demine_game *game = loaded("x.x/...", DEMINE_RULES_CLASSIC);
  uint32_t row, col;
  for (col = 1; col <= 3; col++) demine_step(game, 2, col);
  for (uint32_t level = DEMINE_LEVEL_FAST; level <= DEMINE_LEVEL_MAX; level++) {
    row = col = 0;
    CHECK(demine_best_move(game, level, &row, &col) == 0 && row == 1 && col == 2);
  }
  CHECK(demine_step(game, row, col) == DEMINE_STATUS_WON);
  REFUSED(demine_best_move(game, DEMINE_LEVEL_FAST, &row, &col), GAME_OVER, "over");
  demine_free(game);
}

static int the_last_deduction_clears(const demine_player *player, uint32_t row, uint32_t col) {
  uint32_t rows[81], cols[81], last = (uint32_t)demine_player_proof_length(player) - 1;
  int32_t count = demine_player_proof_safe(player, last, rows, cols, 81);
  for (int32_t index = 0; index < count; index++) {
    if (rows[index] == row && cols[index] == col) return 1;
  }
  return 0;
}

static void hints_clear_a_noguess_board_without_a_guess(void) {
  demine_game *game = dealt(9, 9, 20, DEMINE_RULES_NOGUESS, 3);
  demine_player *player = player_at(DEMINE_LEVEL_FAST);
  int32_t status = demine_step(game, 5, 5);
  while (status == DEMINE_STATUS_PLAYING) {
    uint32_t row, col;
    CHECK(demine_player_hint(player, game, &row, &col) == DEMINE_HINT_SAFE);
    CHECK(demine_player_reason(player, NULL, 0) > 0);
    CHECK(the_last_deduction_clears(player, row, col));
    status = demine_step(game, row, col);
  }
  CHECK(status == DEMINE_STATUS_WON);
  demine_player_free(player);
  demine_free(game);
}

static void a_proof_is_read_as_lists_and_outlives_its_game_and_a_refused_hint(void) {
  demine_game *game = loaded(".x./.x.", DEMINE_RULES_CLASSIC);
  demine_player *player = player_at(DEMINE_LEVEL_FAST);
  uint32_t row, col, rows[2] = {0, 0}, cols[2] = {0, 0};
  REFUSED(demine_player_proof_length(player), UNAVAILABLE, "no hint");
  REFUSED(demine_player_proof_clues(player, 0, NULL, NULL, 0), UNAVAILABLE, "no hint");
  demine_step(game, 1, 1);
  CHECK(demine_player_hint(player, game, &row, &col) == DEMINE_HINT_SAFE);
  demine_step(game, 1, 2);
  REFUSED(demine_player_hint(player, game, &row, &col), GAME_OVER, "over");
  demine_free(game);

  CHECK(demine_player_proof_length(player) == 1 && demine_player_proof_uses_total(player, 0) == 1);
  CHECK(demine_player_proof_clues(player, 0, rows, cols, 2) == 1 && rows[0] == 1 && cols[0] == 1);
  CHECK(demine_player_proof_safe(player, 0, rows, cols, 1) == 2 && cols[0] == 3 && cols[1] == 0);
  CHECK(demine_player_proof_mines(player, 0, NULL, NULL, 0) == 0);
  REFUSED(demine_player_proof_safe(player, 1, rows, cols, 2), BAD_ARGUMENT, "index is 1");
  REFUSED(demine_player_proof_mines(player, 0, NULL, cols, 2), NULL, "rows is NULL");
  demine_player_free(player);
}

static void where_only_mines_are_left_there_is_a_hint_but_no_step(void) {
  demine_game *game = loaded("x", DEMINE_RULES_KATA);
  demine_player *player = player_at(DEMINE_LEVEL_FAST);
  uint32_t row, col;
  CHECK(demine_player_hint(player, game, &row, &col) == DEMINE_HINT_MINE);
  REFUSED(demine_best_move(game, DEMINE_LEVEL_FAST, &row, &col), UNAVAILABLE, "only mines");
  demine_player_free(player);
  demine_free(game);
}

static void a_guess_says_that_it_is_one(void) {
  demine_game *game = loaded("x..", DEMINE_RULES_CLASSIC);
  demine_player *player = player_at(DEMINE_LEVEL_STRONG);
  uint32_t row, col;
  char first_word[6];
  demine_step(game, 1, 2);
  REFUSED(demine_player_reason(player, NULL, 0), UNAVAILABLE, "no hint");
  CHECK(demine_player_hint(player, game, &row, &col) == DEMINE_HINT_GUESS);
  CHECK(demine_player_reason(player, first_word, sizeof first_word) > 5);
  CHECK(strcmp(first_word, "guess") == 0 && demine_player_proof_length(player) == 0);
  demine_player_free(player);
  demine_free(game);
}

static void the_player_needs_only_the_text_of_a_position(void) {
  demine_game *game = dealt(9, 9, 10, DEMINE_RULES_NOGUESS, 8);
  demine_player *player = player_at(DEMINE_LEVEL_FAST);
  demine_step(game, 1, 1);
  while (demine_status(game) == DEMINE_STATUS_PLAYING) {
    char position[91];
    uint32_t rows[2], cols[2];
    int32_t count = demine_player_steps(player, game, rows, cols, 1);
    demine_render(game, position, sizeof position);
    CHECK(count > 0);
    CHECK(demine_player_steps_in_position(player, position, 10, DEMINE_RULES_NOGUESS, rows + 1,
                                          cols + 1, 1) == count);
    CHECK(rows[0] == rows[1] && cols[0] == cols[1]);
    demine_step(game, rows[0], cols[0]);
  }
  CHECK(demine_status(game) == DEMINE_STATUS_WON);
  CHECK(demine_player_steps_in_position(player, "1.", 1, DEMINE_RULES_CLASSIC, NULL, NULL, 0) == 0);
  REFUSED(demine_player_steps_in_position(player, "2.", 1, DEMINE_RULES_CLASSIC, NULL, NULL, 0),
          IMPOSSIBLE, "1 1");
  demine_player_free(player);
  demine_free(game);
}

static void the_player_finishes_a_game_despite_a_wrong_flag(void) {
  demine_game *game = loaded(".x...", DEMINE_RULES_CLASSIC);
  demine_player *player = player_at(DEMINE_LEVEL_MAX);
  demine_step(game, 1, 1);
  demine_flag(game, 1, 3);
  demine_flag(game, 1, 4);
  CHECK(demine_player_play_out(player, game) == DEMINE_STATUS_WON);
  REFUSED(demine_player_play_out(player, game), GAME_OVER, "over");
  demine_player_free(player);
  demine_free(game);
}

/* In a strip two cells high, a lone mine and the cell above or below it look the same. */
static void giving_up_on_a_noguess_board_leaves_the_game_as_it_was(void) {
  demine_game *game = dealt(2, 4, 1, DEMINE_RULES_NOGUESS, 1);
  REFUSED(demine_step(game, 1, 1), GAVE_UP, "guess");
  CHECK(shows(game, "....\n....\n"));
  demine_free(game);
}

int main(void) {
  at_every_level_the_best_move_is_the_safe_one();
  hints_clear_a_noguess_board_without_a_guess();
  a_proof_is_read_as_lists_and_outlives_its_game_and_a_refused_hint();
  where_only_mines_are_left_there_is_a_hint_but_no_step();
  a_guess_says_that_it_is_one();
  the_player_needs_only_the_text_of_a_position();
  the_player_finishes_a_game_despite_a_wrong_flag();
  giving_up_on_a_noguess_board_leaves_the_game_as_it_was();
  return EXIT_SUCCESS;
}
