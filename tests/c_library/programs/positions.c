/* Games from a position, the rules that forgive, known mines, and parts of boards. */
#include "check.h"

static void a_game_begins_at_a_position_and_a_forced_guess_is_safe(void) {
  for (uint64_t seed = 0; seed < 8; seed++) {
    demine_game *game = NULL;
    CHECK(demine_from_position(".1. mines=1", DEMINE_MINES_UNKNOWN, DEMINE_RULES_STRICT, seed,
                               &game) == 0);
    CHECK(demine_step(game, 1, 1) == DEMINE_STATUS_WON);
    CHECK(demine_restart(game) == DEMINE_STATUS_PLAYING && shows(game, ".1.\n"));
    demine_free(game);
  }
  demine_game *game = NULL;
  REFUSED(demine_from_position(".3.", 2, 0, 1, &game), IMPOSSIBLE, "the number at 1 2");
  REFUSED(demine_from_position(".1.", DEMINE_MINES_UNKNOWN, 0, 1, &game), BAD_MINE_COUNT, "total");
  CHECK(game == NULL);
}

static void a_hint_goes_on_from_a_revealed_mine(void) {
  demine_game *game = loaded("x..", DEMINE_RULES_CLASSIC);
  demine_player *player = NULL;
  uint32_t row, col;
  CHECK(demine_player_new(DEMINE_LEVEL_FAST, &player) == 0 && demine_step(game, 1, 2) == 0);
  REFUSED(demine_reveal_mine(game, 1, 3), BAD_ARGUMENT, "no mine at 1 3");
  CHECK(demine_reveal_mine(game, 1, 1) == 0);
  CHECK(demine_known_mines(game, &row, &col, 1) == 1 && col == 1);
  CHECK(demine_player_hint(player, game, &row, &col) == DEMINE_HINT_SAFE && col == 3);
  demine_player_free(player);
  demine_free(game);
}

static void a_part_has_chances_by_a_density_and_no_total(void) {
  demine_options *options = NULL;
  demine_analysis *analysis = NULL;
  uint8_t cells[] = {1, DEMINE_CELL_HIDDEN};
  uint32_t rows, cols, mines;
  double chance;
  CHECK(demine_options_new(&options) == 0 && demine_options_set_cut(options, "left") == 0);
  REFUSED(demine_options_set_cut(options, "up"), BAD_ARGUMENT, "top, bottom");
  REFUSED(demine_options_set_density(options, 20), BAD_ARGUMENT, "0.206");
  REFUSED(demine_analyze_position("1.", 1, options, &analysis), BAD_MINE_COUNT, "is cut");
  REFUSED(demine_read_position("1. cut=left", 11, &rows, &cols, &mines, cells, 2), BAD_BOARD, "cut");
  CHECK(demine_options_set_density(options, 0.2) == 0);
  CHECK(demine_analyze_cells(cells, 1, 2, DEMINE_MINES_UNKNOWN, options, &analysis) == 0);
  CHECK(demine_analysis_probability(analysis, 1, 2, &chance) == 0 && is_near(chance, 0.5));
  REFUSED(demine_analysis_win_estimate(analysis, &chance), UNAVAILABLE, "density");
  demine_analysis_free(analysis);
  demine_options_free(options);
}

int main(void) {
  a_game_begins_at_a_position_and_a_forced_guess_is_safe();
  a_hint_goes_on_from_a_revealed_mine();
  a_part_has_chances_by_a_density_and_no_total();
  return 0;
}
