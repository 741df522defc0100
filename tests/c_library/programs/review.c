/* The chance of winning, the candidates, and the review of a game. */
#include "check.h"

static void the_candidates_of_an_endgame_have_exact_chances(void) {
  demine_options *options;
  demine_analysis *analysis;
  uint32_t rows[9], cols[9];
  double safety, wins;
  CHECK(demine_options_new(&options) == 0 && demine_options_set_candidates(options, 9) == 0);
  CHECK(demine_analyze_position(".1.1...", 2, options, &analysis) == 0);
  CHECK(demine_analysis_win_estimate(analysis, &wins) == 0 && is_near(wins, 2.0 / 3));
  CHECK(demine_analysis_candidates(analysis, rows, cols, 9) == 5 && cols[4] == 3);
  CHECK(demine_analysis_candidate(analysis, 4, &safety, &wins) == 1);
  CHECK(is_near(safety, 1.0 / 3) && is_near(wins, 1.0 / 3));
  REFUSED(demine_analysis_candidate(analysis, 5, &safety, &wins), BAD_ARGUMENT, "candidates, 5");
  REFUSED(demine_analysis_candidate(analysis, 0, NULL, &wins), NULL, "safety");
  demine_analysis_free(analysis);

  CHECK(demine_options_set_endgame_layouts(options, 0) == 0);
  CHECK(demine_analyze_position(".1.1...", 2, options, &analysis) == 0);
  CHECK(demine_analysis_candidate(analysis, 0, &safety, &wins) == 0 && wins < safety);
  demine_analysis_free(analysis);

  CHECK(demine_options_set_best_step(options, 0) == 0);
  CHECK(demine_analyze_position(".1.1...", 2, options, &analysis) == 0);
  REFUSED(demine_analysis_win_estimate(analysis, &wins), UNAVAILABLE, "left the best step out");
  demine_analysis_free(analysis);
  demine_options_free(options);
}

static demine_review *review_of_a_needless_guess(uint32_t budget) {
  demine_game *game = loaded("..x./....", DEMINE_RULES_CLASSIC);
  demine_review *review = NULL;
  demine_step(game, 1, 1);
  demine_step(game, 2, 3);
  demine_flag(game, 1, 3);
  demine_chord(game, 2, 3);
  CHECK(demine_review_game(game, budget, &review) == 0);
  demine_free(game);
  return review;
}

static void a_review_tells_what_each_step_was(void) {
  demine_review *review = review_of_a_needless_guess(1);
  uint32_t row, col;
  double value;
  CHECK(demine_review_length(review) == 3);
  CHECK(demine_review_move(review, 1, &row, &col) == 0 && row == 2 && col == 3);
  CHECK(demine_review_verdict(review, 1) == DEMINE_VERDICT_NEEDLESS_GUESS);
  CHECK(demine_review_risk(review, 1, &value) == 1 && is_near(value, 0.5));
  CHECK(demine_review_cost(review, 1, &value) == 1 && value == 0); /* A 50/50, taken early. */
  CHECK(demine_review_better(review, 1, &row, &col) == 0 && row == 2 && col == 4);
  demine_player *player;
  CHECK(demine_player_new(DEMINE_LEVEL_FAST, &player) == 0);
  CHECK(demine_review_explain(review, 1, player) == 0 && demine_player_proof_length(player) == 1);
  REFUSED(demine_review_explain(review, 2, player), UNAVAILABLE, "no other cell");
  demine_player_free(player);
  REFUSED(demine_review_mistake(review, 0), UNAVAILABLE, "no more mistakes");
  REFUSED(demine_review_loss(review), UNAVAILABLE, "not lost");
  CHECK(demine_review_move(review, 2, &row, &col) == 1);
  CHECK(demine_review_verdict(review, 2) == DEMINE_VERDICT_SAFE);
  REFUSED(demine_review_better(review, 2, &row, &col), UNAVAILABLE, "no better step");
  REFUSED(demine_review_verdict(review, 3), BAD_ARGUMENT, "length, 3");
  REFUSED(demine_review_risk(review, 0, NULL), NULL, "out");
  REFUSED(demine_review_luck(review, &value), UNAVAILABLE, "as likely");
  demine_review_free(review);
  REFUSED(demine_review_game(NULL, 1, &review), NULL, "game");
  REFUSED(demine_review_length(review), NULL, "review");
}

static void without_a_budget_a_guess_is_only_estimated(void) {
  demine_review *review = review_of_a_needless_guess(0);
  double value;
  CHECK(demine_review_risk(review, 1, &value) == 0);
  REFUSED(demine_review_verdict(review, 1), UNAVAILABLE, "budget");
  REFUSED(demine_review_cost(review, 1, &value), UNAVAILABLE, "budget");
  demine_review_free(review);
}

static void a_dealt_game_has_its_luck(void) {
  demine_game *game = dealt(9, 9, 17, DEMINE_RULES_KATA, 1);
  demine_review *review;
  double luck;
  uint32_t row = 1, col = 1;
  char layout[9 * 10 + 1];
  CHECK(demine_solution(game, layout, sizeof layout) > 0);
  row += (uint32_t)(strchr(layout, 'x') - layout) / 10;
  col += (uint32_t)(strchr(layout, 'x') - layout) % 10;
  CHECK(demine_step(game, row, col) == DEMINE_STATUS_LOST);
  CHECK(demine_review_game(game, 1, &review) == 0);
  CHECK(demine_review_luck(review, &luck) == 0 && luck < -0.3 && luck > -0.8);
  demine_review_free(review);
  demine_free(game);
}

int main(void) {
  the_candidates_of_an_endgame_have_exact_chances();
  a_review_tells_what_each_step_was();
  without_a_budget_a_guess_is_only_estimated();
  a_dealt_game_has_its_luck();
  return 0;
}
