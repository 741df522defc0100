/* Bad arguments get an error code and a message, and change nothing. */
#include "check.h"

static void at_first_there_is_no_message(void) { CHECK(strcmp(demine_last_error(), "") == 0); }

static void a_null_game_is_refused(void) {
  demine_game *clone;
  demine_analysis *analysis;
  uint64_t seed;
  uint32_t row, col;
  int32_t (*const moves[])(demine_game *, uint32_t, uint32_t) = {demine_step, demine_flag,
                                                                demine_unflag, demine_chord};
  int32_t (*const numbers[])(const demine_game *) = {
      demine_status, demine_rows,  demine_cols, demine_mines,
      demine_flags,  demine_rules, demine_bbbv, demine_openings};
  for (size_t index = 0; index < sizeof moves / sizeof *moves; index++) {
    REFUSED(moves[index](NULL, 1, 1), NULL, "game is NULL");
  }
  for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++) {
    REFUSED(numbers[index](NULL), NULL, "game is NULL");
  }
  REFUSED(demine_clone(NULL, &clone), NULL, "game is NULL");
  REFUSED(demine_redeal(NULL, 1), NULL, "game is NULL");
  REFUSED(demine_seed(NULL, &seed), NULL, "game is NULL");
  REFUSED(demine_render(NULL, NULL, 0), NULL, "game is NULL");
  REFUSED(demine_solution(NULL, NULL, 0), NULL, "game is NULL");
  REFUSED(demine_cell(NULL, 1, 1), NULL, "game is NULL");
  REFUSED(demine_cells(NULL, NULL, 0), NULL, "game is NULL");
  REFUSED(demine_changes(NULL, NULL, NULL, 0), NULL, "game is NULL");
  REFUSED(demine_analyze(NULL, NULL, &analysis), NULL, "game is NULL");
  REFUSED(demine_best_move(NULL, DEMINE_LEVEL_FAST, &row, &col), NULL, "game is NULL");
}

static void every_other_null_handle_is_refused(void) {
  demine_game *game = loaded("x..", DEMINE_RULES_KATA);
  uint32_t row, col;
  double value;
  REFUSED(demine_options_set_level(NULL, 0), NULL, "options is NULL");
  REFUSED(demine_options_set_rules(NULL, 0), NULL, "options is NULL");
  REFUSED(demine_options_set_trust_flags(NULL, 0), NULL, "options is NULL");
  REFUSED(demine_options_set_best_step(NULL, 0), NULL, "options is NULL");
  REFUSED(demine_options_set_budget(NULL, 0), NULL, "options is NULL");
  REFUSED(demine_options_set_endgame_layouts(NULL, 0), NULL, "options is NULL");
  REFUSED(demine_analysis_rows(NULL), NULL, "analysis is NULL");
  REFUSED(demine_analysis_cols(NULL), NULL, "analysis is NULL");
  REFUSED(demine_analysis_is_exact(NULL), NULL, "analysis is NULL");
  REFUSED(demine_analysis_layouts_log10(NULL, &value), NULL, "analysis is NULL");
  REFUSED(demine_analysis_probability(NULL, 1, 1, &value), NULL, "analysis is NULL");
  REFUSED(demine_analysis_probabilities(NULL, NULL, 0), NULL, "analysis is NULL");
  REFUSED(demine_analysis_safe(NULL, NULL, NULL, 0), NULL, "analysis is NULL");
  REFUSED(demine_analysis_certain_mines(NULL, NULL, NULL, 0), NULL, "analysis is NULL");
  REFUSED(demine_analysis_wrong_flags(NULL, NULL, NULL, 0), NULL, "analysis is NULL");
  REFUSED(demine_analysis_best(NULL, &row, &col), NULL, "analysis is NULL");
  REFUSED(demine_analysis_safety(NULL, &value), NULL, "analysis is NULL");
  REFUSED(demine_analysis_win_chance(NULL, &value), NULL, "analysis is NULL");
  REFUSED(demine_player_steps(NULL, game, NULL, NULL, 0), NULL, "player is NULL");
  REFUSED(demine_player_steps_in_position(NULL, "..", 1, 0, NULL, NULL, 0), NULL, "player is NULL");
  REFUSED(demine_player_hint(NULL, game, &row, &col), NULL, "player is NULL");
  REFUSED(demine_player_reason(NULL, NULL, 0), NULL, "player is NULL");
  REFUSED(demine_player_proof_length(NULL), NULL, "player is NULL");
  REFUSED(demine_player_proof_clues(NULL, 0, NULL, NULL, 0), NULL, "player is NULL");
  REFUSED(demine_player_proof_uses_total(NULL, 0), NULL, "player is NULL");
  REFUSED(demine_player_proof_safe(NULL, 0, NULL, NULL, 0), NULL, "player is NULL");
  REFUSED(demine_player_proof_mines(NULL, 0, NULL, NULL, 0), NULL, "player is NULL");
  REFUSED(demine_player_play_out(NULL, game), NULL, "player is NULL");
  demine_free(game);
}

static void null_text_and_null_places_for_an_answer_are_refused(void) {
  demine_game *game = dealt(9, 9, 20, DEMINE_RULES_KATA, 1), *other;
  demine_analysis *analysis;
  uint32_t line;
  REFUSED(demine_load(NULL, DEMINE_RULES_KATA, &other), NULL, "layout is NULL");
  REFUSED(demine_analyze_position(NULL, 1, NULL, &analysis), NULL, "position is NULL");
  REFUSED(demine_new(9, 9, 20, DEMINE_RULES_KATA, 1, NULL), NULL, "out is NULL");
  REFUSED(demine_load("x.", DEMINE_RULES_KATA, NULL), NULL, "out is NULL");
  REFUSED(demine_clone(game, NULL), NULL, "out is NULL");
  REFUSED(demine_seed(game, NULL), NULL, "out is NULL");
  REFUSED(demine_options_new(NULL), NULL, "out is NULL");
  REFUSED(demine_analyze(game, NULL, NULL), NULL, "out is NULL");
  REFUSED(demine_player_new(DEMINE_LEVEL_FAST, NULL), NULL, "out is NULL");
  REFUSED(demine_render(game, NULL, 5), NULL, "buf is NULL, but cap is 5");
  REFUSED(demine_generate(9, 9, 20, DEMINE_RULES_KATA, 1, 1, 1, NULL, 5), NULL, "buf is NULL");
  REFUSED(demine_changes(game, &line, NULL, 1), NULL, "cols is NULL");
  REFUSED(demine_best_move(game, DEMINE_LEVEL_FAST, NULL, &line), NULL, "row is NULL");
  demine_free(game);
}

static void freeing_null_is_fine(void) {
  demine_free(NULL);
  demine_options_free(NULL);
  demine_analysis_free(NULL);
  demine_player_free(NULL);
}

static void a_constructor_that_fails_sets_out_to_null(void) {
  demine_game *game = loaded("x.", DEMINE_RULES_KATA), *out = game;
  REFUSED(demine_new(9, 9, 10, DEMINE_RULES_KATA, 1, &out), BAD_MINE_COUNT, "17 to 48");
  CHECK(out == NULL);
  out = game;
  REFUSED(demine_load("x2", DEMINE_RULES_KATA, &out), BAD_BOARD, "cell 1 2");
  CHECK(out == NULL);
  demine_free(game);
}

static void settings_are_checked(void) {
  demine_game *game;
  demine_free(dealt(DEMINE_MAX_SIDE, DEMINE_MAX_SIDE, 65024, DEMINE_RULES_CLASSIC, 1));
  REFUSED(demine_new(255, 255, 65025, DEMINE_RULES_CLASSIC, 1, &game), BAD_MINE_COUNT, "65024");
  REFUSED(demine_new(255, 256, 1, DEMINE_RULES_CLASSIC, 1, &game), BAD_SIZE, "1 to 255");
  REFUSED(demine_new(UINT32_MAX, 0, 1, DEMINE_RULES_MODERN, 1, &game), BAD_SIZE, "1 to 255");
  REFUSED(demine_new(2, 9, 0, DEMINE_RULES_KATA, 1, &game), BAD_SIZE, "3 to 50");
  REFUSED(demine_new(9, 9, 0, DEMINE_RULES_CLASSIC, 1, &game), BAD_MINE_COUNT, "1 to 80");
  REFUSED(demine_new(9, 9, 10, 6, 1, &game), BAD_ARGUMENT, "rules is 6");
  REFUSED(demine_load("x.", UINT32_MAX, &game), BAD_ARGUMENT, "rules is 4294967295");
  REFUSED(demine_generate(9, 9, 10, DEMINE_RULES_MODERN, 1, 0, 1, NULL, 0), OUT_OF_RANGE, "row 0");
}

static void levels_and_options_are_checked(void) {
  demine_options *options;
  demine_player *player;
  CHECK(demine_options_new(&options) == 0);
  REFUSED(demine_options_set_level(options, 3), BAD_ARGUMENT, "level is 3");
  REFUSED(demine_options_set_rules(options, 6), BAD_ARGUMENT, "rules is 6");
  REFUSED(demine_options_set_trust_flags(options, 2), BAD_ARGUMENT, "0 or 1");
  REFUSED(demine_player_new(3, &player), BAD_ARGUMENT, "level is 3");
  demine_options_free(options);
}

static void a_damaged_layout_is_refused_with_its_place(void) {
  demine_game *game;
  char row[DEMINE_MAX_SIDE + 2] = "";
  REFUSED(demine_load("x../..", DEMINE_RULES_KATA, &game), BAD_BOARD, "row 2");
  REFUSED(demine_load("x./.\xff", DEMINE_RULES_KATA, &game), BAD_BOARD, "cell 2 2");
  REFUSED(demine_load("", DEMINE_RULES_KATA, &game), BAD_SIZE, "1 to 255");
  demine_free(loaded(memset(row, '.', DEMINE_MAX_SIDE), DEMINE_RULES_KATA));
  REFUSED(demine_load(strcat(row, "."), DEMINE_RULES_KATA, &game), BAD_SIZE, "256");
}

static void a_refused_move_leaves_the_game_as_it_was(void) {
  demine_game *game = loaded(".x.", DEMINE_RULES_CLASSIC);
  REFUSED(demine_step(game, 0, 1), OUT_OF_RANGE, "row 0");
  REFUSED(demine_flag(game, 1, 4), OUT_OF_RANGE, "column 4");
  REFUSED(demine_cell(game, UINT32_MAX, 1), OUT_OF_RANGE, "row 4294967295");
  CHECK(shows(game, "...\n"));
  CHECK(demine_step(game, 1, 2) == DEMINE_STATUS_LOST);
  REFUSED(demine_step(game, 1, 1), GAME_OVER, "over");
  CHECK(shows(game, ".x.\n"));
  demine_free(game);
}

static void there_is_no_layout_before_a_protected_first_step(void) {
  demine_game *game = dealt(9, 9, 10, DEMINE_RULES_CLASSIC, 1);
  char untouched[] = "as before";
  REFUSED(demine_solution(game, untouched, sizeof untouched), NOT_DEALT, "first step");
  CHECK(strcmp(untouched, "as before") == 0);
  REFUSED(demine_bbbv(game), NOT_DEALT, "first step");
  REFUSED(demine_openings(game), NOT_DEALT, "first step");
  demine_free(game);
}

static void a_loaded_game_has_no_seed(void) {
  demine_game *game = loaded("x.", DEMINE_RULES_KATA);
  uint64_t seed;
  REFUSED(demine_seed(game, &seed), UNAVAILABLE, "loaded");
  REFUSED(demine_redeal(game, 1), UNAVAILABLE, "loaded");
  demine_free(game);
}

static void every_code_has_a_text_of_its_own(void) {
  for (int32_t code = 0; code >= DEMINE_ERROR_INTERNAL; code--) {
    for (int32_t other = code - 1; other >= DEMINE_ERROR_INTERNAL - 1; other--) {
      CHECK(strcmp(demine_strerror(code), demine_strerror(other)) != 0);
    }
  }
  CHECK(strcmp(demine_strerror(INT32_MIN), "unknown error") == 0);
  CHECK(strcmp(demine_strerror(DEMINE_STATUS_LOST), "no error") == 0);
}

static void errors_are_still_reported_while_the_program_exits(void) {
  REFUSED(demine_status(NULL), NULL, "game is NULL");
}

int main(void) {
  at_first_there_is_no_message();
  a_null_game_is_refused();
  every_other_null_handle_is_refused();
  null_text_and_null_places_for_an_answer_are_refused();
  freeing_null_is_fine();
  a_constructor_that_fails_sets_out_to_null();
  settings_are_checked();
  levels_and_options_are_checked();
  a_damaged_layout_is_refused_with_its_place();
  a_refused_move_leaves_the_game_as_it_was();
  there_is_no_layout_before_a_protected_first_step();
  a_loaded_game_has_no_seed();
  every_code_has_a_text_of_its_own();
  return atexit(errors_are_still_reported_while_the_program_exits);
}
