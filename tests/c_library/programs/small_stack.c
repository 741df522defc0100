/* The deepest work of each kind, on a thread whose stack has as many KiB as the argument says. */
#define _POSIX_C_SOURCE 200809L
#include <limits.h>
#include <pthread.h>

#include "check.h"

static char text[256 * 256 + 1];

/* A board whose rows repeat `even` and `odd` in turn. */
static const char *tiled(size_t rows, size_t cols, const char *even, const char *odd) {
  char *next = text;
  for (size_t row = 0; row < rows; row++) {
    const char *pattern = row % 2 ? odd : even;
    for (size_t col = 0; col < cols; col++) *next++ = pattern[col % strlen(pattern)];
    *next++ = '\n';
  }
  *next = '\0';
  return text;
}

static double win_chance(const char *position, uint32_t mines) {
  demine_options *options;
  demine_analysis *analysis;
  double chance;
  CHECK(demine_options_new(&options) == 0 && demine_options_set_trust_flags(options, 1) == 0);
  CHECK(demine_options_set_candidates(options, 2) == 0);
  CHECK(demine_analyze_position(position, mines, options, &analysis) == 0);
  CHECK(demine_analysis_win_chance(analysis, &chance) == 0);
  demine_analysis_free(analysis);
  demine_options_free(options);
  return chance;
}

static void list_layouts_of_a_thousand_cells(void) {
  CHECK(is_near(win_chance(tiled(31, 31, ".", "."), 960), 1.0 / 961));
  /* Seven chains of 128 cells between rows of flags. Each chain is a 50/50. */
  CHECK(is_near(win_chance(tiled(15, 255, "F", ".7"), 8 * 255 + 7 * 64), 1.0 / 128));
}

static void estimate_a_lattice(void) {
  demine_options *options;
  demine_analysis *analysis;
  CHECK(demine_options_new(&options) == 0 && demine_options_set_budget(options, 0) == 0);
  CHECK(demine_analyze_position(tiled(61, 61, ".", ".2"), 900, options, &analysis) == 0);
  CHECK(demine_analysis_is_exact(analysis) == 0);
  demine_analysis_free(analysis);
  demine_options_free(options);
}

static void open_the_largest_board_in_one_step(void) {
  demine_game *game, *clone;
  tiled(255, 255, ".", ".");
  text[0] = 'x';
  game = loaded(text, DEMINE_RULES_CLASSIC);
  CHECK(demine_bbbv(game) == 1 && demine_openings(game) == 1 && demine_clone(game, &clone) == 0);
  CHECK(demine_step(clone, 255, 255) == DEMINE_STATUS_WON);
  CHECK(demine_render(clone, text, sizeof text) == 255 * 256);
  REFUSED(demine_step(clone, 1, 1), GAME_OVER, "");
  demine_free(clone);
  demine_free(game);
}

static void deal_boards_that_need_no_guess(void) {
  CHECK(demine_generate(255, 255, 13000, DEMINE_RULES_NOGUESS, 1, 9, 9, text, sizeof text) > 0);
  CHECK(demine_generate(16, 30, 170, DEMINE_RULES_NOGUESS, 1, 9, 9, text, sizeof text) > 0);
  CHECK(demine_generate_puzzle(16, 30, 130, DEMINE_DIFFICULTY_TOTAL, 1, 9, 9, text, sizeof text) > 0);
  CHECK(demine_difficulty(text, 9, 9) == DEMINE_DIFFICULTY_TOTAL);
}

static void review_and_free(demine_game *game) {
  demine_review *review;
  CHECK(demine_review_game(game, 1, &review) == 0 && demine_review_length(review) > 0);
  demine_review_free(review);
  demine_free(game);
}

static void play_by_hints(uint32_t rows, uint32_t cols, uint32_t mines, uint64_t seed) {
  demine_game *game = dealt(rows, cols, mines, DEMINE_RULES_CLASSIC, seed);
  demine_player *player;
  uint32_t row, col;
  CHECK(demine_player_new(DEMINE_LEVEL_MAX, &player) == 0);
  while (demine_status(game) == DEMINE_STATUS_PLAYING) {
    CHECK(demine_player_hint(player, game, &row, &col) >= 0);
    CHECK(demine_player_reason(player, text, sizeof text) > 0);
    CHECK(demine_step(game, row, col) >= 0);
  }
  demine_player_free(player);
  review_and_free(game);
}

static void play_out_the_largest_board(void) {
  demine_game *game = dealt(255, 255, 9000, DEMINE_RULES_MODERN, 1);
  demine_player *player;
  CHECK(demine_player_new(DEMINE_LEVEL_STRONG, &player) == 0);
  CHECK(demine_player_play_out(player, game) > DEMINE_STATUS_PLAYING);
  demine_player_free(player);
  review_and_free(game);
}

static void save_and_file_the_largest_board(void) {
  const char *formats[] = {"layout", "mbf", "pttacg", "tatham"};
  demine_game *game = dealt(255, 255, 9000, DEMINE_RULES_MODERN, 1), *again;
  uint32_t rows, cols, mines;
  CHECK(demine_step(game, 9, 9) == 0 && demine_save(game, text, sizeof text) > 0);
  CHECK(demine_restore(text, &again) == 0 && demine_undo(again) == 0);
  demine_free(again);
  for (size_t index = 0; index < sizeof formats / sizeof *formats; index++) {
    demine_reader *reader;
    int32_t length = demine_write_board(game, formats[index], text, sizeof text);
    CHECK(length > 0 && (size_t)length < sizeof text);
    CHECK(demine_reader_new(text, (size_t)length, NULL, &reader) == 0);
    CHECK(demine_reader_next(reader, DEMINE_RULES_CLASSIC, &again) == 1);
    demine_free(again);
    demine_reader_free(reader);
  }
  CHECK(demine_render(game, text, sizeof text) > 0);
  CHECK(demine_read_position(text, strlen(text), &rows, &cols, &mines, NULL, 0) == 255 * 255);
  demine_free(game);
}

static void find_the_fewest_clicks(void) {
  demine_game *game = dealt(255, 255, 3000, DEMINE_RULES_CLASSIC, 1);
  demine_fewest *fewest;
  CHECK(demine_step(game, 1, 1) >= 0 && demine_fewest_clicks(game, 1, &fewest) == 0);
  demine_fewest_free(fewest);
  demine_free(game);
}

static void *work(void *unused) {
  list_layouts_of_a_thousand_cells();
  estimate_a_lattice();
  open_the_largest_board_in_one_step();
  deal_boards_that_need_no_guess();
  play_by_hints(4, 4, 3, 1);
  for (uint64_t seed = 0; seed < 4; seed++) play_by_hints(16, 30, 99, seed);
  play_out_the_largest_board();
  save_and_file_the_largest_board();
  find_the_fewest_clicks();
  return unused;
}

int main(int count, char **arguments) {
  pthread_attr_t attributes;
  pthread_t thread;
  size_t bytes;
  CHECK(count == 2);
  bytes = 1024 * (size_t)atoi(arguments[1]);
  if (bytes < (size_t)PTHREAD_STACK_MIN) bytes = (size_t)PTHREAD_STACK_MIN;
  CHECK(pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, bytes) == 0);
  CHECK(pthread_create(&thread, &attributes, work, NULL) == 0 && pthread_join(thread, NULL) == 0);
  return EXIT_SUCCESS;
}
