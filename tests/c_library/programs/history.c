/* Undo, redo, restart, saving, statistics, and many moves in a call. */
#include "check.h"

static void a_loss_is_taken_back_and_made_again(void) {
  demine_game *game = loaded("x..x", DEMINE_RULES_CLASSIC);
  REFUSED(demine_undo(game), NO_MOVE, "no move to undo");
  CHECK(demine_flag(game, 1, 2) == 0 && demine_step(game, 1, 1) == DEMINE_STATUS_LOST);
  CHECK(demine_can_undo(game) == 1 && demine_can_redo(game) == 0);
  CHECK(demine_undo(game) == DEMINE_STATUS_PLAYING && shows(game, ".F..\n"));
  /* Both mines, and the flag that no longer shows as wrong. */
  CHECK(demine_changes(game, NULL, NULL, 0) == 3);
  CHECK(demine_can_redo(game) == 1 && demine_redo(game) == DEMINE_STATUS_LOST);
  REFUSED(demine_redo(game), NO_MOVE, "no move to redo");
  CHECK(demine_clicks(game) == 2 && demine_undos(game) == 1 && demine_bbbv_solved(game) == 0);
  demine_free(game);
}

static void a_restart_keeps_the_layout_and_the_player_begins_where_it_was_dealt(void) {
  demine_game *game = dealt(9, 9, 20, DEMINE_RULES_NOGUESS, 1);
  demine_player *player;
  char before[100], after[100];
  uint32_t row, col;
  REFUSED(demine_start(game, &row, &col), UNAVAILABLE, "start cell");
  REFUSED(demine_bbbv_solved(game), NOT_DEALT, "first step");
  CHECK(demine_step(game, 7, 2) == 0 && demine_solution(game, before, sizeof before) == 90);
  CHECK(demine_restart(game) == 0 && demine_can_undo(game) == 0 && demine_clicks(game) == 0);
  CHECK(demine_start(game, &row, &col) == 0 && row == 7 && col == 2);
  CHECK(demine_best_move(game, DEMINE_LEVEL_FAST, &row, &col) == 0 && row == 7 && col == 2);
  CHECK(demine_player_new(DEMINE_LEVEL_FAST, &player) == 0);
  while (demine_status(game) == DEMINE_STATUS_PLAYING) {
    uint32_t rows[81], cols[81];
    int32_t count = demine_player_steps(player, game, rows, cols, 81);
    CHECK(count > 0 && demine_play_moves(game, NULL, rows, cols, (size_t)count) >= 0);
  }
  CHECK(demine_status(game) == DEMINE_STATUS_WON && demine_bbbv_solved(game) == demine_bbbv(game));
  CHECK(demine_solution(game, after, sizeof after) == 90 && strcmp(before, after) == 0);
  demine_player_free(player);
  demine_free(game);
}

static void a_save_is_restored_whole_or_not_at_all(void) {
  demine_game *game = loaded("x.x.", DEMINE_RULES_CLASSIC), *again;
  char saved[200];
  CHECK(demine_step(game, 1, 2) == 0);
  int32_t length = demine_save(game, saved, sizeof saved);
  CHECK(length == demine_save(game, NULL, 0) && length == (int32_t)strlen(saved));
  CHECK(demine_restore(saved, &again) == 0 && shows(again, ".2..\n"));
  CHECK(demine_undo(again) == 0 && shows(again, "....\n") && shows(game, ".2..\n"));
  demine_free(again);
  CHECK(demine_save(game, saved, (size_t)length) == length);
  REFUSED(demine_restore(saved, &again), BAD_SAVE, "cut short");
  CHECK(again == NULL);
  REFUSED(demine_restore("\xff", &again), BAD_SAVE, "not a saved game");
  REFUSED(demine_restore(NULL, &again), NULL, "saved");
  demine_free(game);
}

static void many_moves_are_all_checked_first_and_stop_at_the_end(void) {
  demine_game *game = loaded("x../.../..x", DEMINE_RULES_CLASSIC);
  uint32_t kinds[] = {DEMINE_MOVE_STEP, DEMINE_MOVE_FLAG,  DEMINE_MOVE_FLAG, DEMINE_MOVE_UNFLAG,
                      DEMINE_MOVE_FLAG, DEMINE_MOVE_CHORD, DEMINE_MOVE_UNFLAG};
  uint32_t rows[] = {2, 1, 1, 1, 3, 2, 4}, cols[] = {2, 1, 2, 2, 3, 2, 1};
  REFUSED(demine_play_moves(game, kinds, rows, cols, 7), OUT_OF_RANGE, "row 4");
  rows[6] = 1;
  kinds[6] = 4;
  REFUSED(demine_play_moves(game, kinds, rows, cols, 7), BAD_ARGUMENT, "kinds[6] is 4");
  REFUSED(demine_play_moves(game, kinds, rows, NULL, 7), NULL, "cols");
  CHECK(demine_play_moves(game, NULL, NULL, NULL, 0) == 0 && demine_clicks(game) == 0);
  kinds[6] = DEMINE_MOVE_UNFLAG;
  CHECK(demine_play_moves(game, kinds, rows, cols, 7) == DEMINE_STATUS_WON);
  CHECK(shows(game, "F10\n121\n01F\n") && demine_clicks(game) == 6);
  REFUSED(demine_play_moves(game, kinds, rows, cols, 1), GAME_OVER, "over");
  demine_free(game);
}

int main(void) {
  a_loss_is_taken_back_and_made_again();
  a_restart_keeps_the_layout_and_the_player_begins_where_it_was_dealt();
  a_save_is_restored_whole_or_not_at_all();
  many_moves_are_all_checked_first_and_stop_at_the_end();
  return EXIT_SUCCESS;
}
