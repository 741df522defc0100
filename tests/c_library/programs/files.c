/* Board files, and positions as files and as bytes. */
#include "check.h"

static demine_reader *reader_of(const char *file, const char *format) {
  demine_reader *reader;
  CHECK(demine_reader_new(file, strlen(file), format, &reader) == 0);
  return reader;
}

static void a_board_comes_back_from_every_format_that_is_written_and_read(void) {
  const char *formats[] = {"layout", "solution", "mbf", "mbf-hex", "pttacg", "tatham", "uva", "exercism"};
  demine_game *game = dealt(9, 9, 10, DEMINE_RULES_MODERN, 4), *again;
  char file[300], solution[100], read_back[100];
  REFUSED(demine_write_board(game, "mbf", file, sizeof file), NOT_DEALT, "first step");
  CHECK(demine_step(game, 5, 5) >= 0 && demine_solution(game, solution, sizeof solution) == 90);
  for (size_t index = 0; index < sizeof formats / sizeof *formats; index++) {
    demine_reader *reader;
    int keeps_start = index == 0 || index == 5;
    int32_t length = demine_write_board(game, formats[index], file, sizeof file);
    CHECK(length > 0 && demine_reader_new(file, (size_t)length, formats[index], &reader) == 0);
    memset(file, 0, sizeof file);
    CHECK(demine_reader_next(reader, DEMINE_RULES_CLASSIC, &again) == 1);
    CHECK(demine_solution(again, read_back, sizeof read_back) == 90);
    CHECK(strcmp(solution, read_back) == 0);
    CHECK(demine_cell(again, 5, 5) == (keeps_start ? 0 : DEMINE_CELL_HIDDEN));
    demine_free(again);
    CHECK(demine_reader_next(reader, DEMINE_RULES_CLASSIC, &again) == 0 && again == NULL);
    demine_reader_free(reader);
  }
  REFUSED(demine_write_board(game, "rawvf", NULL, 0), BAD_ARGUMENT, "not written");
  REFUSED(demine_write_board(game, "png", NULL, 0), BAD_ARGUMENT, "mbf-hex");
  REFUSED(demine_write_board(game, NULL, NULL, 0), NULL, "format");
  demine_free(game);
}

static void damage_comes_after_the_boards_before_it_and_never_passes_for_the_end(void) {
  demine_reader *reader = reader_of("x../...\nx2/11\n", NULL);
  demine_game *game;
  REFUSED(demine_reader_next(reader, 9, &game), BAD_ARGUMENT, "rules");
  CHECK(demine_reader_next(reader, DEMINE_RULES_KATA, &game) == 1 && demine_cols(game) == 3);
  demine_free(game);
  for (int call = 0; call < 2; call++) {
    REFUSED(demine_reader_next(reader, DEMINE_RULES_KATA, &game), BAD_BOARD, "line 2");
    CHECK(game == NULL);
  }
  demine_reader_free(reader);
  CHECK(demine_reader_new(NULL, 0, NULL, &reader) == 0);
  CHECK(demine_reader_next(reader, DEMINE_RULES_KATA, &game) == DEMINE_ERROR_BAD_BOARD);
  demine_reader_free(reader);
  REFUSED(demine_reader_new(NULL, 1, NULL, &reader), NULL, "bytes");
  REFUSED(demine_reader_new("{}", 2, "json", &reader), BAD_ARGUMENT, "not read");
}

static void a_position_goes_from_a_file_to_bytes_and_back(void) {
  const char *file = "3x2x1\nF1H\n11H\n";
  uint8_t cells[7] = {0, 0, 0, 0, 0, 0, 99}, expected[] = {10, 1, 9, 1, 1, 9, 99};
  uint32_t rows, cols, mines;
  char text[200];
  CHECK(demine_read_position(file, strlen(file), &rows, &cols, &mines, NULL, 0) == 6);
  CHECK(rows == 2 && cols == 3 && mines == 1);
  CHECK(demine_read_position(file, strlen(file), &rows, &cols, &mines, cells, 7) == 6);
  CHECK(memcmp(cells, expected, 7) == 0);
  CHECK(demine_write_position(cells, 2, 3, 1, "position", text, sizeof text) == 16);
  CHECK(strcmp(text, "F1./11. mines=1\n") == 0);
  REFUSED(demine_write_position(cells, 2, 3, DEMINE_MINES_UNKNOWN, "analysis-link", NULL, 0),
          BAD_MINE_COUNT, "mine total");
  CHECK(demine_read_position(".1.", 3, &rows, &cols, &mines, NULL, 0) == 3);
  CHECK(mines == DEMINE_MINES_UNKNOWN);
  REFUSED(demine_read_position(".9.", 3, &rows, &cols, &mines, NULL, 0), BAD_BOARD, "column 2");
}

static void bytes_are_analysed_and_played_as_text_is(void) {
  uint8_t cells[] = {9, 9, 10, 1, 2, 1};
  uint32_t row, col;
  demine_analysis *analysis;
  demine_player *player;
  CHECK(demine_analyze_cells(cells, 2, 3, 2, NULL, &analysis) == 0);
  CHECK(demine_analysis_safe(analysis, &row, &col, 1) == 1 && row == 1 && col == 2);
  demine_analysis_free(analysis);
  CHECK(demine_player_new(DEMINE_LEVEL_FAST, &player) == 0);
  CHECK(demine_player_set_time_limit(player, 0xFFFFFFFF) == 0);
  CHECK(demine_player_steps_in_cells(player, cells, 2, 3, 2, 0, &row, &col, 1) == 1 && col == 2);
  REFUSED(demine_analyze_cells(cells, 2, 3, 3, NULL, &analysis), IMPOSSIBLE, "");
  REFUSED(demine_analyze_cells(cells, 65536, 65536, 2, NULL, &analysis), BAD_SIZE, "255");
  REFUSED(demine_analyze_cells(NULL, 2, 3, 2, NULL, &analysis), NULL, "cells");
  cells[4] = '2';
  REFUSED(demine_player_steps_in_cells(player, cells, 2, 3, 2, 0, NULL, NULL, 0), BAD_BOARD,
          "cell 2 2 is 50");
  demine_player_free(player);
}

static void text_in_any_format_is_loaded_and_analysed(void) {
  demine_game *game;
  demine_analysis *analysis;
  double chance;
  CHECK(demine_load("x.../.... start=2,2", DEMINE_RULES_CLASSIC, &game) == 0);
  CHECK(demine_cell(game, 2, 2) == 1);
  demine_free(game);
  CHECK(demine_load("03 02 00 01 02 00", DEMINE_RULES_CLASSIC, &game) == 0);
  CHECK(demine_step(game, 1, 3) == DEMINE_STATUS_LOST);
  demine_free(game);
  REFUSED(demine_load("x.../.... start=9,2", 0, &game), BAD_BOARD, "row 9");
  CHECK(demine_analyze_position("3x1x1\nH1H", DEMINE_MINES_UNKNOWN, NULL, &analysis) == 0);
  CHECK(demine_analysis_probability(analysis, 1, 1, &chance) == 0 && chance == 0.5);
  demine_analysis_free(analysis);
}

static void check_that_no_step_was_a_guess(demine_game *game) {
  demine_review *review;
  demine_player *player;
  CHECK(demine_player_new(DEMINE_LEVEL_FAST, &player) == 0);
  CHECK(demine_player_play_out(player, game) == DEMINE_STATUS_WON);
  CHECK(demine_review_game(game, 1, &review) == 0);
  for (int32_t step = 0; step < demine_review_length(review); step++)
    CHECK(demine_review_verdict(review, (uint32_t)step) == DEMINE_VERDICT_SAFE);
  demine_review_free(review);
  demine_player_free(player);
  demine_free(game);
}

static void a_puzzle_keeps_its_start_cell(void) {
  char layout[200];
  uint32_t row, col;
  CHECK(demine_generate_puzzle(9, 9, 10, DEMINE_DIFFICULTY_PAIR, 3, 2, 7, layout, sizeof layout) == 90);
  demine_game *game = loaded(layout, DEMINE_RULES_NOGUESS);
  CHECK(demine_step(game, 2, 7) >= 0);
  check_that_no_step_was_a_guess(game);
  game = loaded(strcat(layout, " start=2,7"), DEMINE_RULES_CLASSIC);
  CHECK(demine_start(game, &row, &col) == 0 && row == 2 && col == 7);
  CHECK(demine_difficulty(layout, row, col) == DEMINE_DIFFICULTY_PAIR);
  check_that_no_step_was_a_guess(game);
}

int main(void) {
  a_puzzle_keeps_its_start_cell();
  text_in_any_format_is_loaded_and_analysed();
  a_board_comes_back_from_every_format_that_is_written_and_read();
  damage_comes_after_the_boards_before_it_and_never_passes_for_the_end();
  a_position_goes_from_a_file_to_bytes_and_back();
  bytes_are_analysed_and_played_as_text_is();
  return EXIT_SUCCESS;
}
