/* Analysis, of a game and of a position from elsewhere. */
#include "check.h"

static demine_analysis *analysed(const char *position, uint32_t mines,
                                 const demine_options *options) {
  demine_analysis *analysis = NULL;
  CHECK(demine_analyze_position(position, mines, options, &analysis) == 0);
  return analysis;
}

static void a_50_50_is_even_in_every_respect(void) {
  demine_analysis *analysis = analysed(".1.", 1, NULL);
  double value, chances[3];
  uint32_t row, col;
  CHECK(demine_analysis_rows(analysis) == 1 && demine_analysis_cols(analysis) == 3);
  CHECK(demine_analysis_is_exact(analysis) == 1);
  CHECK(demine_analysis_layouts_log10(analysis, &value) == 0 && is_near(value, 0.30102999566398));
  CHECK(demine_analysis_probability(analysis, 1, 3, &value) == 0 && is_near(value, 0.5));
  REFUSED(demine_analysis_probability(analysis, 1, 2, &value), UNAVAILABLE, "open");
  REFUSED(demine_analysis_probability(analysis, 1, 4, &value), OUT_OF_RANGE, "column 4");
  CHECK(demine_analysis_probabilities(analysis, chances, 3) == 3);
  CHECK(is_near(chances[0], 0.5) && is_near(chances[1], -1) && is_near(chances[2], 0.5));
  CHECK(demine_analysis_best(analysis, &row, &col) == 0 && row == 1 && col != 2);
  CHECK(demine_analysis_safety(analysis, &value) == 0 && is_near(value, 0.5));
  CHECK(demine_analysis_win_chance(analysis, &value) == 0 && is_near(value, 0.5));
  demine_analysis_free(analysis);
}

static void without_a_mine_total_only_the_lists_are_filled(void) {
  demine_analysis *analysis = analysed("-F-\r\n121", DEMINE_MINES_UNKNOWN, NULL);
  uint32_t rows[3], cols[3];
  double value;
  CHECK(demine_analysis_safe(analysis, rows, cols, 3) == 1 && rows[0] == 1 && cols[0] == 2);
  CHECK(demine_analysis_certain_mines(analysis, rows, cols, 3) == 2 && cols[0] + cols[1] == 4);
  CHECK(demine_analysis_wrong_flags(analysis, rows, cols, 3) == 1 && cols[0] == 2);
  REFUSED(demine_analysis_probabilities(analysis, NULL, 0), UNAVAILABLE, "number of mines");
  REFUSED(demine_analysis_layouts_log10(analysis, &value), UNAVAILABLE, "number of mines");
  REFUSED(demine_analysis_best(analysis, rows, cols), UNAVAILABLE, "number of mines");
  demine_analysis_free(analysis);
}

static void an_analysis_of_a_game_outlives_the_game(void) {
  demine_game *game = loaded(".x...", DEMINE_RULES_CLASSIC);
  demine_analysis *analysis;
  demine_step(game, 1, 1);
  CHECK(demine_analyze(game, NULL, &analysis) == 0);
  demine_free(game);
  CHECK(demine_analysis_safe(analysis, NULL, NULL, 0) == 3);
  demine_analysis_free(analysis);
}

static void a_position_that_cannot_be_is_refused_with_the_cause(void) {
  demine_analysis *analysis;
  REFUSED(demine_analyze_position(".3.", 2, NULL, &analysis), IMPOSSIBLE, "1 2");
  REFUSED(demine_analyze_position(".1.", 2, NULL, &analysis), IMPOSSIBLE, "mine");
  REFUSED(demine_analyze_position(".x.", 1, NULL, &analysis), BAD_BOARD, "cell 1 2");
  REFUSED(demine_analyze_position("-1.", 1, NULL, &analysis), BAD_BOARD, "both . and -");
  CHECK(analysis == NULL);
}

static void flags_count_as_mines_only_when_trusted(void) {
  demine_options *options;
  for (uint32_t trust = 0; trust <= 1; trust++) {
    demine_analysis *analysis;
    CHECK(demine_options_new(&options) == 0);
    CHECK(demine_options_set_trust_flags(options, trust) == 0);
    analysis = analysed("F1.", 1, options);
    demine_options_free(options);
    CHECK(demine_analysis_safe(analysis, NULL, NULL, 0) == (int32_t)trust);
    demine_analysis_free(analysis);
  }
}

static void the_endgame_search_and_the_budget_can_be_turned_down(void) {
  demine_options *options;
  demine_analysis *analysis;
  double value;
  CHECK(demine_options_new(&options) == 0);
  CHECK(demine_options_set_level(options, DEMINE_LEVEL_FAST) == 0);
  CHECK(demine_options_set_endgame_layouts(options, 0) == 0);
  analysis = analysed(".1.", 1, options);
  REFUSED(demine_analysis_win_chance(analysis, &value), UNAVAILABLE, "too many layouts");
  demine_analysis_free(analysis);

  CHECK(demine_options_set_budget(options, 0) == 0);
  analysis = analysed("...../.2.3./...../.3.2./.....", 8, options);
  CHECK(demine_analysis_is_exact(analysis) == 0);
  CHECK(demine_analysis_probability(analysis, 1, 1, &value) == 0 && value > 0 && value < 1);
  demine_analysis_free(analysis);
  demine_options_free(options);
}

int main(void) {
  a_50_50_is_even_in_every_respect();
  without_a_mine_total_only_the_lists_are_filled();
  an_analysis_of_a_game_outlives_the_game();
  a_position_that_cannot_be_is_refused_with_the_cause();
  flags_count_as_mines_only_when_trusted();
  the_endgame_search_and_the_budget_can_be_turned_down();
  return EXIT_SUCCESS;
}
