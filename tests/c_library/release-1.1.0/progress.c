/* Takes moves back, saves, and uses files and byte arrays as release 1.1.0 does. */
#include <demine.h>
#include <stdio.h>
#include <string.h>

/* A header that declares one of these in another way conflicts with it. */
int32_t demine_undo(demine_game *);
int32_t demine_redo(demine_game *);
int32_t demine_restart(demine_game *);
int32_t demine_can_undo(const demine_game *);
int32_t demine_can_redo(const demine_game *);
int32_t demine_save(const demine_game *, char *, size_t);
int32_t demine_restore(const char *, demine_game **);
int32_t demine_bbbv_solved(const demine_game *);
int32_t demine_clicks(const demine_game *);
int32_t demine_undos(const demine_game *);
int32_t demine_start(const demine_game *, uint32_t *, uint32_t *);
int32_t demine_play_moves(demine_game *, const uint32_t *, const uint32_t *, const uint32_t *, size_t);
int32_t demine_reader_new(const void *, size_t, const char *, demine_reader **);
int32_t demine_reader_next(demine_reader *, uint32_t, demine_game **);
void demine_reader_free(demine_reader *);
int32_t demine_write_board(const demine_game *, const char *, char *, size_t);
int32_t demine_read_position(const void *, size_t, uint32_t *, uint32_t *, uint32_t *, uint8_t *, size_t);
int32_t demine_write_position(const uint8_t *, uint32_t, uint32_t, uint32_t, const char *, char *, size_t);
int32_t demine_analyze_cells(const uint8_t *, uint32_t, uint32_t, uint32_t, const demine_options *,
                             demine_analysis **);
int32_t demine_player_steps_in_cells(demine_player *, const uint8_t *, uint32_t, uint32_t, uint32_t,
                                     uint32_t, uint32_t *, uint32_t *, size_t);
int32_t demine_player_set_time_limit(demine_player *, uint32_t);

static char text[1000];

static void report(const char *call, int32_t result, const demine_game *game) {
  demine_render(game, text, sizeof text);
  printf("%s: %d, undo %d, redo %d, solved %d, clicks %d, undos %d\n%s", call, result,
         demine_can_undo(game), demine_can_redo(game), demine_bbbv_solved(game),
         demine_clicks(game), demine_undos(game), text);
}

static void play(void) {
  const char *file = "x../.../..x start=2,2\n";
  const uint32_t kinds[] = {1, 1, 2, 1, 3, 0}, rows[] = {1, 1, 1, 3, 2, 1}, cols[] = {1, 2, 2, 3, 2, 2};
  uint32_t row, col;
  demine_reader *reader;
  demine_game *game, *other;
  demine_reader_new(file, strlen(file), NULL, &reader);
  printf("first board: %d\n", demine_reader_next(reader, DEMINE_RULES_CLASSIC, &game));
  printf("second board: %d\n", demine_reader_next(reader, DEMINE_RULES_CLASSIC, &other));
  demine_reader_free(reader);
  demine_start(game, &row, &col);
  demine_write_board(game, "mbf-hex", text, sizeof text);
  printf("start %u %u of %s", row, col, text);
  report("undo", demine_undo(game), game);
  report("moves", demine_play_moves(game, kinds, rows, cols, 6), game);
  report("undo", demine_undo(game), game);
  demine_save(game, text, sizeof text);
  demine_restore(text, &other);
  report("redo", demine_redo(other), other);
  report("restart", demine_restart(other), other);
  demine_free(other);
  printf("no save: %d\n", demine_restore("demine1.AAAA", &other));
  demine_free(game);
}

static void analyse(void) {
  const char *file = "3x2x2\nHHF\n121\n";
  uint8_t cells[6];
  uint32_t rows, cols, mines, row, col;
  demine_analysis *analysis;
  demine_player *player;
  int32_t count = demine_read_position(file, strlen(file), &rows, &cols, &mines, cells, 6);
  for (int32_t index = 0; index < count; index++) printf("%d ", cells[index]);
  demine_write_position(cells, rows, cols, mines, "position", text, sizeof text);
  printf("is %s", text);
  demine_analyze_cells(cells, rows, cols, mines, NULL, &analysis);
  printf("certain mines: %d\n", demine_analysis_certain_mines(analysis, NULL, NULL, 0));
  demine_analysis_free(analysis);
  demine_player_new(DEMINE_LEVEL_FAST, &player);
  printf("time limit: %d\n", demine_player_set_time_limit(player, 60000));
  count = demine_player_steps_in_cells(player, cells, rows, cols, mines, 0, &row, &col, 1);
  printf("%d step: %u %u\n", count, row, col);
  demine_player_free(player);
}

int main(void) {
  printf("moves %d %d %d %d, errors %d %d\n", DEMINE_MOVE_STEP, DEMINE_MOVE_FLAG,
         DEMINE_MOVE_UNFLAG, DEMINE_MOVE_CHORD, DEMINE_ERROR_NO_MOVE, DEMINE_ERROR_BAD_SAVE);
  play();
  analyse();
  return 0;
}
