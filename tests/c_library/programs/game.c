/* Dealing, playing and looking at a game. */
#include "check.h"

static void flagging_exactly_the_mines_wins_a_kata_game(void) {
  demine_game *game = loaded("x.../..../...x/....", DEMINE_RULES_KATA);
  CHECK(demine_step(game, 3, 1) == DEMINE_STATUS_PLAYING);
  CHECK(shows(game, "....\n111.\n001.\n001.\n"));
  CHECK(demine_flag(game, 1, 1) == DEMINE_STATUS_PLAYING);
  CHECK(demine_flag(game, 1, 2) == DEMINE_STATUS_PLAYING);
  CHECK(demine_flag(game, 3, 4) == DEMINE_STATUS_PLAYING);
  CHECK(demine_flags(game) == 3);
  CHECK(demine_unflag(game, 1, 2) == DEMINE_STATUS_WON);
  CHECK(demine_status(game) == DEMINE_STATUS_WON);
  CHECK(demine_cell(game, 1, 1) == DEMINE_CELL_FLAG);
  demine_free(game);
}

static void a_game_knows_its_settings(void) {
  demine_game *game = dealt(16, 30, 99, DEMINE_RULES_MODERN, UINT64_MAX);
  uint64_t seed = 0;
  CHECK(demine_rows(game) == 16 && demine_cols(game) == 30 && demine_mines(game) == 99);
  CHECK(demine_rules(game) == DEMINE_RULES_MODERN);
  CHECK(demine_seed(game, &seed) == 0 && seed == UINT64_MAX);
  demine_free(game);
}

static void under_kata_rules_no_mines_means_a_drawn_count(void) {
  demine_game *game = dealt(10, 10, 0, DEMINE_RULES_KATA, 1);
  CHECK(demine_mines(game) >= 20 && demine_mines(game) <= 60);
  demine_free(game);
}

static void rows_may_be_joined_by_any_line_end(void) {
  demine_game *game = loaded("x1.\r\n...\n..x\n", DEMINE_RULES_CLASSIC);
  char solution[13];
  CHECK(demine_solution(game, solution, sizeof solution) == 12);
  CHECK(strcmp(solution, "x10\n121\n01x\n") == 0);
  demine_free(game);
}

static void text_is_written_as_by_snprintf(void) {
  demine_game *game = loaded("x./..", DEMINE_RULES_CLASSIC);
  CHECK(demine_render(game, NULL, 0) == 6);
  for (size_t cap = 0; cap < 10; cap++) {
    char ours[10], theirs[10];
    memset(ours, '#', sizeof ours);
    memset(theirs, '#', sizeof theirs);
    CHECK(demine_render(game, ours, cap) == snprintf(theirs, cap, "%s", "..\n..\n"));
    CHECK(memcmp(ours, theirs, sizeof ours) == 0);
  }
  demine_free(game);
}

static void an_array_is_filled_as_far_as_it_goes(void) {
  demine_game *game = loaded("x./..", DEMINE_RULES_CLASSIC);
  uint8_t cells[4] = {99, 99, 99, 99};
  CHECK(demine_cells(game, NULL, 0) == 4);
  CHECK(demine_cells(game, cells, 3) == 4);
  CHECK(cells[2] == DEMINE_CELL_HIDDEN && cells[3] == 99);
  demine_free(game);
}

static void after_a_loss_the_cells_tell_what_the_text_cannot(void) {
  const uint8_t expected[] = {
      DEMINE_CELL_FLAGGED_MINE, DEMINE_CELL_WRONG_FLAG, 1,                    DEMINE_CELL_MINE,
      1,                        2,                      2,                    DEMINE_CELL_HIDDEN,
      0,                        1,                      DEMINE_CELL_EXPLODED, DEMINE_CELL_HIDDEN};
  demine_game *game = loaded("x..x/..../..x.", DEMINE_RULES_CLASSIC);
  uint8_t cells[12];
  demine_step(game, 2, 2);
  demine_flag(game, 1, 1);
  demine_flag(game, 1, 2);
  CHECK(demine_chord(game, 2, 2) == DEMINE_STATUS_LOST);
  CHECK(shows(game, "xF1x\n122.\n01x.\n"));
  CHECK(demine_cells(game, cells, sizeof cells) == 12);
  CHECK(memcmp(cells, expected, sizeof cells) == 0);
  CHECK(demine_changes(game, NULL, NULL, 0) == 9);
  demine_free(game);
}

static void the_changes_are_those_of_the_latest_move(void) {
  demine_game *game = loaded("x.../..../...x/....", DEMINE_RULES_CLASSIC);
  uint32_t rows[2] = {0, 0}, cols[2] = {0, 0};
  demine_step(game, 3, 1);
  CHECK(demine_changes(game, rows, cols, 1) == 9 && rows[1] == 0 && cols[1] == 0);
  demine_flag(game, 3, 4);
  CHECK(demine_changes(game, rows, cols, 2) == 1 && rows[0] == 3 && cols[0] == 4);
  demine_flag(game, 3, 4);
  CHECK(demine_changes(game, rows, cols, 2) == 0);
  demine_free(game);
}

static void a_clone_goes_its_own_way(void) {
  demine_game *game = loaded(".x.", DEMINE_RULES_CLASSIC), *clone = NULL;
  demine_step(game, 1, 1);
  CHECK(demine_clone(game, &clone) == 0);
  CHECK(demine_step(game, 1, 2) == DEMINE_STATUS_LOST);
  demine_free(game);
  CHECK(demine_step(clone, 1, 3) == DEMINE_STATUS_WON);
  demine_free(clone);
}

static void dealing_again_and_generating_give_the_layout_of_a_new_game(void) {
  for (uint32_t rules = DEMINE_RULES_KATA; rules <= DEMINE_RULES_NOGUESS; rules++) {
    demine_game *fresh = dealt(8, 10, 16, rules, 5), *used = dealt(8, 10, 16, rules, 4), *generated;
    char expected[89], found[89];
    demine_step(used, 1, 1);
    CHECK(demine_redeal(used, 5) == 0);
    CHECK(demine_step(fresh, 3, 7) == demine_step(used, 3, 7));
    CHECK(demine_solution(fresh, expected, sizeof expected) == 88);
    CHECK(demine_solution(used, found, sizeof found) == 88 && strcmp(found, expected) == 0);

    CHECK(demine_generate(8, 10, 16, rules, 5, 3, 7, found, sizeof found) == 88);
    CHECK(strspn(found, "x.\n") == 88);
    generated = loaded(found, rules);
    CHECK(demine_solution(generated, found, sizeof found) == 88 && strcmp(found, expected) == 0);
    demine_free(fresh);
    demine_free(used);
    demine_free(generated);
  }
}

static void bbbv_counts_openings_and_the_cells_that_they_miss(void) {
  demine_game *game = loaded("..x.x..", DEMINE_RULES_CLASSIC);
  CHECK(demine_openings(game) == 2 && demine_bbbv(game) == 3);
  demine_free(game);
}

static void the_library_has_the_version_of_its_header(void) {
  CHECK(strcmp(demine_version(), DEMINE_VERSION) == 0);
  CHECK(demine_version_number() == DEMINE_VERSION_NUMBER);
}

int main(void) {
  flagging_exactly_the_mines_wins_a_kata_game();
  a_game_knows_its_settings();
  under_kata_rules_no_mines_means_a_drawn_count();
  rows_may_be_joined_by_any_line_end();
  text_is_written_as_by_snprintf();
  an_array_is_filled_as_far_as_it_goes();
  after_a_loss_the_cells_tell_what_the_text_cannot();
  the_changes_are_those_of_the_latest_move();
  a_clone_goes_its_own_way();
  dealing_again_and_generating_give_the_layout_of_a_new_game();
  bbbv_counts_openings_and_the_cells_that_they_miss();
  the_library_has_the_version_of_its_header();
  return EXIT_SUCCESS;
}
