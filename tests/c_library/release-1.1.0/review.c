/* Reads candidates and a review as release 1.1.0 does. Every figure here is exact. */
#include <demine.h>
#include <stdio.h>

/* A header that declares one of these in another way conflicts with it. */
int32_t demine_options_set_candidates(demine_options *, uint32_t);
int32_t demine_analysis_win_estimate(const demine_analysis *, double *);
int32_t demine_analysis_candidates(const demine_analysis *, uint32_t *, uint32_t *, size_t);
int32_t demine_analysis_candidate(const demine_analysis *, uint32_t, double *, double *);
int32_t demine_review_game(const demine_game *, uint32_t, demine_review **);
void demine_review_free(demine_review *);
int32_t demine_review_length(const demine_review *);
int32_t demine_review_move(const demine_review *, uint32_t, uint32_t *, uint32_t *);
int32_t demine_review_verdict(const demine_review *, uint32_t);
int32_t demine_review_risk(const demine_review *, uint32_t, double *);
int32_t demine_review_cost(const demine_review *, uint32_t, double *);
int32_t demine_review_better(const demine_review *, uint32_t, uint32_t *, uint32_t *);
int32_t demine_review_luck(const demine_review *, double *);

static void list_candidates(void) {
  demine_options *options;
  demine_analysis *analysis;
  double safety, wins;
  demine_options_new(&options);
  demine_options_set_candidates(options, 9);
  demine_analyze_position(".1.1...", 2, options, &analysis);
  int32_t result = demine_analysis_win_estimate(analysis, &wins);
  printf("%d %.4f, of %d\n", result, wins, demine_analysis_candidates(analysis, NULL, NULL, 0));
  result = demine_analysis_candidate(analysis, 4, &safety, &wins);
  printf("last: %d %.4f %.4f\n", result, safety, wins);
  demine_analysis_free(analysis);
  demine_options_free(options);
}

static void review_a_step_on_a_known_mine(void) {
  demine_game *game;
  demine_review *review;
  uint32_t row, col;
  double value;
  demine_load("..x.", DEMINE_RULES_CLASSIC, &game);
  demine_step(game, 1, 1);
  demine_step(game, 1, 3);
  demine_review_game(game, 1, &review);
  int32_t result = demine_review_move(review, 1, &row, &col);
  printf("of %d: %d %u %u", demine_review_length(review), result, row, col);
  printf(", verdict %d", demine_review_verdict(review, 1));
  result = demine_review_risk(review, 1, &value);
  printf(", risk %d %.4f", result, value);
  result = demine_review_cost(review, 1, &value);
  printf(", cost %d %.4f", result, value);
  result = demine_review_better(review, 1, &row, &col);
  printf(", better %d %u %u, luck %d\n", result, row, col, demine_review_luck(review, &value));
  demine_review_free(review);
  demine_free(game);
}

int main(void) {
  list_candidates();
  review_a_step_on_a_known_mine();
  printf("verdicts %d %d %d %d %d\n", DEMINE_VERDICT_SAFE, DEMINE_VERDICT_BEST_GUESS,
         DEMINE_VERDICT_WORSE_GUESS, DEMINE_VERDICT_NEEDLESS_GUESS, DEMINE_VERDICT_KNOWN_MINE);
  return 0;
}
