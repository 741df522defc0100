/*
 * libdemine: a Minesweeper engine, with exact analysis and a strong player.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * These conventions hold for every function.
 *
 * Cells     are ROW, COL: row first, counted from 1. Arrays that cover a board are in reading
 *           order, so cell (row, col) is element (row - 1) * cols + (col - 1).
 * Errors    are negative results, named DEMINE_ERROR_*. demine_last_error() names the cause.
 *           A call that fails changes nothing.
 * Handles   come from constructors, which return 0 and set *out; when they fail they set *out to
 *           NULL. Give each handle once to its own free function, which also accepts NULL.
 *           No handle refers to another, so they may be freed in any order.
 * Pointers  are checked: NULL is DEMINE_ERROR_NULL unless a function says otherwise. Any other
 *           pointer must be valid, and those that a call writes to must not overlap. The library
 *           keeps none of them. Text ends with a NUL.
 * Text      is written as by snprintf: the result is the full length without the NUL, and at most
 *           `cap` bytes are written, the NUL included. Pass NULL, 0 to learn the length.
 * Arrays    are written likewise: the result is the full number of elements, and at most `cap` of
 *           them are written. Pass NULL, 0 to learn the number.
 * Threads   may each use their own handles, and may share one that all of them only read (through
 *           a const pointer). The library prints nothing, and keeps no state outside the handles
 *           but each thread's latest error message.
 * Growth    Later 1.x releases may add functions, constants and error codes; they change none.
 */

#ifndef DEMINE_H
#define DEMINE_H

/* Generated from src/ffi/. Refresh: DEMINE_REFRESH_HEADER=1 cargo test committed_header */

#include <stddef.h>
#include <stdint.h>

/** The version of this header. `demine_version` gives that of the library. */
#define DEMINE_VERSION "1.0.0"
#define DEMINE_VERSION_MAJOR 1
#define DEMINE_VERSION_MINOR 0
#define DEMINE_VERSION_PATCH 0

/** The version as one number that grows with every release: 1.2.3 is 1002003. */
#define DEMINE_VERSION_NUMBER \
  (DEMINE_VERSION_MAJOR * 1000000 + DEMINE_VERSION_MINOR * 1000 + DEMINE_VERSION_PATCH)

/**
 * The most rows, and the most columns, of any board.
 */
#define DEMINE_MAX_SIDE 255

/**
 * 3 to 50 rows and columns, with 20% to 60% mines. The first step may hit a mine, and flagging
 * exactly the mines wins too.
 */
#define DEMINE_RULES_KATA 0

/**
 * The first step is safe.
 */
#define DEMINE_RULES_CLASSIC 1

/**
 * The first step opens a zero.
 */
#define DEMINE_RULES_MODERN 2

/**
 * The first step opens a zero, and logic alone clears the board.
 */
#define DEMINE_RULES_NOGUESS 3

/**
 * The game goes on.
 */
#define DEMINE_STATUS_PLAYING 0

/**
 * The game has been won.
 */
#define DEMINE_STATUS_WON 1

/**
 * A mine has been stepped on.
 */
#define DEMINE_STATUS_LOST 2

/**
 * A cell that is not open. An open cell is its number, 0 to 8.
 */
#define DEMINE_CELL_HIDDEN 9

/**
 * A flag, in a game that has not been lost.
 */
#define DEMINE_CELL_FLAG 10

/**
 * After a loss: a mine that was neither flagged nor stepped on.
 */
#define DEMINE_CELL_MINE 11

/**
 * After a loss: a mine that was stepped on. A chord can set off several.
 */
#define DEMINE_CELL_EXPLODED 12

/**
 * After a loss: a flag on a mine.
 */
#define DEMINE_CELL_FLAGGED_MINE 13

/**
 * After a loss: a flag on a safe cell.
 */
#define DEMINE_CELL_WRONG_FLAG 14

/**
 * A pointer is NULL.
 */
#define DEMINE_ERROR_NULL -1

/**
 * A number names no rule set or level, or is not a value that an option takes.
 */
#define DEMINE_ERROR_BAD_ARGUMENT -2

/**
 * A cell is not on the board.
 */
#define DEMINE_ERROR_OUT_OF_RANGE -3

/**
 * The rows or the columns are too few or too many.
 */
#define DEMINE_ERROR_BAD_SIZE -4

/**
 * The rules do not deal this number of mines.
 */
#define DEMINE_ERROR_BAD_MINE_COUNT -5

/**
 * The text is not a layout, or not a position.
 */
#define DEMINE_ERROR_BAD_BOARD -6

/**
 * The game has been won or lost.
 */
#define DEMINE_ERROR_GAME_OVER -7

/**
 * The rules lay the mines at the first step, which has not been made.
 */
#define DEMINE_ERROR_NOT_DEALT -8

/**
 * No noguess layout was found within the budget.
 */
#define DEMINE_ERROR_GAVE_UP -9

/**
 * No layout fits the position and its number of mines.
 */
#define DEMINE_ERROR_IMPOSSIBLE -10

/**
 * The value asked for does not exist, such as the seed of a loaded game.
 */
#define DEMINE_ERROR_UNAVAILABLE -11

/**
 * A bug in the library. Free the handles that the call could have changed.
 */
#define DEMINE_ERROR_INTERNAL -12

/**
 * One game of Minesweeper.
 */
typedef struct demine_game demine_game;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Deals the game that `seed` stands for, under one of the `DEMINE_RULES_*`.
 *
 * Under kata rules, `mines` may be 0 to let the seed draw the count.
 */
int32_t demine_new(uint32_t rows,
                   uint32_t cols,
                   uint32_t mines,
                   uint32_t rules,
                   uint64_t seed,
                   demine_game **out);

/**
 * Starts a game on a layout: `x` for a mine, `.` or its number for a safe cell, and the rows
 * joined by `/` or by line ends.
 *
 * Any size and any number of mines will do. The mines never move; `rules` only decide the win.
 */
int32_t demine_load(const char *layout, uint32_t rules, demine_game **out);

/**
 * Copies a game as it stands; the two then go their own ways.
 */
int32_t demine_clone(const demine_game *game, demine_game **out);

/**
 * Frees a game. NULL is fine.
 */
void demine_free(demine_game *game);

/**
 * Starts afresh, as `demine_new` would with the same arguments and this seed, but without
 * allocating. Returns 0, or `DEMINE_ERROR_UNAVAILABLE` for a loaded game.
 */
int32_t demine_redeal(demine_game *game, uint64_t seed);

/**
 * Opens a hidden cell and, if it is a zero, the whole area around it. Returns the status.
 *
 * Like every move, it does nothing where it does not apply, as on an open or flagged cell, and is
 * `DEMINE_ERROR_GAME_OVER` after the end. Under noguess rules the first step makes the layout, so
 * on a dense board it may take seconds, or be `DEMINE_ERROR_GAVE_UP`.
 */
int32_t demine_step(demine_game *game, uint32_t row, uint32_t col);

/**
 * Flags a hidden cell; it does not toggle. Returns the status.
 */
int32_t demine_flag(demine_game *game, uint32_t row, uint32_t col);

/**
 * Takes a flag away. Returns the status.
 */
int32_t demine_unflag(demine_game *game, uint32_t row, uint32_t col);

/**
 * On an open number with exactly that many flags around it, steps on all its other hidden
 * neighbours. Returns the status.
 */
int32_t demine_chord(demine_game *game, uint32_t row, uint32_t col);

/**
 * Returns one of the `DEMINE_STATUS_*`.
 */
int32_t demine_status(const demine_game *game);

/**
 * Returns the number of rows.
 */
int32_t demine_rows(const demine_game *game);

/**
 * Returns the number of columns.
 */
int32_t demine_cols(const demine_game *game);

/**
 * Returns the number of mines.
 */
int32_t demine_mines(const demine_game *game);

/**
 * Returns the number of flags.
 */
int32_t demine_flags(const demine_game *game);

/**
 * Returns one of the `DEMINE_RULES_*`.
 */
int32_t demine_rules(const demine_game *game);

/**
 * Sets `*out` to the seed. Returns 0, or `DEMINE_ERROR_UNAVAILABLE` for a loaded game.
 */
int32_t demine_seed(const demine_game *game, uint64_t *out);

/**
 * Writes the board as text: `.` hidden, `0` to `8` open, `F` a flag and, after a loss, `x` a mine.
 *
 * Every row ends in `\n`, so the result is `rows * (cols + 1)`.
 */
int32_t demine_render(const demine_game *game, char *buf, size_t cap);

/**
 * Writes the solution as text, in the shape of `demine_render`: `x` for a mine, and every safe
 * cell's number. `demine_load` reads it back.
 *
 * Before a first step that the rules protect, this is `DEMINE_ERROR_NOT_DEALT`.
 */
int32_t demine_solution(const demine_game *game, char *buf, size_t cap);

/**
 * Returns what one cell shows: its number, 0 to 8, or one of the `DEMINE_CELL_*`.
 */
int32_t demine_cell(const demine_game *game, uint32_t row, uint32_t col);

/**
 * Writes `demine_cell` of every cell, in reading order and with no NUL. Returns `rows * cols`.
 */
int32_t demine_cells(const demine_game *game, uint8_t *buf, size_t cap);

/**
 * Lists the cells whose `demine_cell` the latest move has changed, each once and in no set order.
 * Returns their number.
 */
int32_t demine_changes(const demine_game *game, uint32_t *rows, uint32_t *cols, size_t cap);

/**
 * Returns the layout's 3BV, the least number of steps that clears it, or `DEMINE_ERROR_NOT_DEALT`.
 */
int32_t demine_bbbv(const demine_game *game);

/**
 * Returns the layout's number of openings (connected areas of zeros), or `DEMINE_ERROR_NOT_DEALT`.
 */
int32_t demine_openings(const demine_game *game);

/**
 * Writes the layout that `demine_new` with these arguments has after a first step on the start
 * cell: `x` for a mine and `.` for a safe cell, for `demine_load` or for a game of your own.
 *
 * Every row ends in `\n`, so the result is `rows * (cols + 1)`. Each call makes the layout anew;
 * under noguess rules, on a dense board, that may take seconds or be `DEMINE_ERROR_GAVE_UP`.
 */
int32_t demine_generate(uint32_t rows,
                        uint32_t cols,
                        uint32_t mines,
                        uint32_t rules,
                        uint64_t seed,
                        uint32_t start_row,
                        uint32_t start_col,
                        char *buf,
                        size_t cap);

/**
 * What an error code means in general. The text is static, and never NULL.
 */
const char *demine_strerror(int32_t code);

/**
 * The cause of this thread's latest error, in UTF-8; empty if there has been none.
 *
 * The text is valid until this thread's next call into the library, and never NULL.
 */
const char *demine_last_error(void);

/**
 * The library's version, such as "1.0.0". The text is static.
 */
const char *demine_version(void);

/**
 * The library's version as a number, to compare with `DEMINE_VERSION_NUMBER`.
 */
uint32_t demine_version_number(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* DEMINE_H */
