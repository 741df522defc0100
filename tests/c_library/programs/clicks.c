/* ZiNi and the fewest clicks. */
#include "check.h"

static void the_moves_win_and_a_short_list_gets_the_first(void) {
  uint32_t kinds[5], rows[5], cols[5];
  demine_game *game = loaded(".../.x./...", DEMINE_RULES_CLASSIC);
  demine_fewest *fewest;
  CHECK(demine_zini(game) == 5 && demine_human_zini(game) == 6 && demine_eight_way_zini(game) == 5);
  CHECK(demine_fewest_clicks(game, 1, &fewest) == 0 && demine_fewest_is_exact(fewest) == 1);
  CHECK(demine_fewest_moves(fewest, NULL, NULL, NULL, 0) == 5);
  kinds[2] = rows[2] = cols[2] = 77;
  CHECK(demine_fewest_moves(fewest, kinds, rows, cols, 2) == 5);
  CHECK(kinds[0] == DEMINE_MOVE_STEP && kinds[1] == DEMINE_MOVE_FLAG && rows[1] == 2 && cols[1] == 2);
  CHECK(kinds[2] == 77 && rows[2] == 77 && cols[2] == 77);
  CHECK(demine_fewest_moves(fewest, kinds, rows, cols, 5) == 5);
  CHECK(demine_play_moves(game, kinds, rows, cols, 5) == DEMINE_STATUS_WON);
  REFUSED(demine_fewest_moves(fewest, NULL, rows, cols, 5), NULL, "kinds");
  demine_fewest_free(fewest);

  CHECK(demine_fewest_clicks(game, 0, &fewest) == 0 && demine_fewest_is_exact(fewest) == 0);
  demine_fewest_free(fewest);
  demine_free(game);
}

static void there_is_nothing_to_count_without_a_layout(void) {
  demine_game *game = dealt(9, 9, 10, DEMINE_RULES_CLASSIC, 1);
  demine_fewest *fewest;
  CHECK(demine_zini(game) == DEMINE_ERROR_NOT_DEALT);
  CHECK(demine_fewest_clicks(game, 1, &fewest) == DEMINE_ERROR_NOT_DEALT && fewest == NULL);
  REFUSED(demine_human_zini(NULL), NULL, "game");
  REFUSED(demine_fewest_clicks(game, 1, NULL), NULL, "out");
  REFUSED(demine_fewest_is_exact(NULL), NULL, "fewest");
  demine_fewest_free(NULL);
  demine_free(game);
}

int main(void) {
  the_moves_win_and_a_short_list_gets_the_first();
  there_is_nothing_to_count_without_a_layout();
  return EXIT_SUCCESS;
}
