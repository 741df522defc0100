/*
 * libdemine: a Minesweeper engine, with exact analysis and a strong player.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * These conventions hold for every function.
 *
 * Cells     are ROW, COL: row first, counted from 1. Arrays that cover a board are in reading
 *           order, so cell (row, col) is element (row - 1) * cols + (col - 1).
 * Errors    are negative results, named DEMINE_ERROR_*. demine_last_error() names the cause.
 *           A call that fails changes no handle, unless with DEMINE_ERROR_INTERNAL.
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
 *           a const pointer).
 * Stack     of 64 KiB is enough for any call, on any board, in an optimised build.
 * State     outside the handles is each thread's latest error message, a note of the processor's
 *           features, and a Rust panic hook. The first call that can fail installs the hook for
 *           good. It silences a panic inside a call, which becomes DEMINE_ERROR_INTERNAL, and passes
 *           any other to the hook that was there before, so only Rust code can notice it.
 * Memory    that the system refuses aborts the process, with a line on standard error. Otherwise
 *           the library prints nothing.
 * Growth    Later 1.x releases may add functions, constants and error codes; they change none.
 */

#ifndef DEMINE_H
#define DEMINE_H

/* Generated from src/ffi/. Refresh: DEMINE_REFRESH_HEADER=1 cargo test committed_header */

#include <stddef.h>
#include <stdint.h>

/** The version of this header. `demine_version` gives that of the library. */
#define DEMINE_VERSION "1.2.0"
#define DEMINE_VERSION_MAJOR 1
#define DEMINE_VERSION_MINOR 2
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
 * The first step opens a zero, and a forced guess is safe: one where no cell is proved safe, or whose risk
 * must be run anyway. The mines are laid again where that needs it. Any other guess is left to chance.
 */
#define DEMINE_RULES_FORGIVING 4

/**
 * The same, but any other guess is a mine.
 */
#define DEMINE_RULES_STRICT 5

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
 * For `demine_play_moves`: as `demine_step`.
 */
#define DEMINE_MOVE_STEP 0

/**
 * As `demine_flag`.
 */
#define DEMINE_MOVE_FLAG 1

/**
 * As `demine_unflag`.
 */
#define DEMINE_MOVE_UNFLAG 2

/**
 * As `demine_chord`.
 */
#define DEMINE_MOVE_CHORD 3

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
 * One clue at a time clears the board.
 */
#define DEMINE_DIFFICULTY_SINGLE 0

/**
 * It takes two clues together.
 */
#define DEMINE_DIFFICULTY_PAIR 1

/**
 * It takes more clues together.
 */
#define DEMINE_DIFFICULTY_CHAIN 2

/**
 * It takes the mine total too.
 */
#define DEMINE_DIFFICULTY_TOTAL 3

/**
 * It takes a guess.
 */
#define DEMINE_DIFFICULTY_GUESS 4

/**
 * For `demine_analyze_position`: the number of mines is not known.
 */
#define DEMINE_MINES_UNKNOWN 4294967295

/**
 * The quickest player, for playing millions of games.
 */
#define DEMINE_LEVEL_FAST 0

/**
 * The usual player, who looks ahead before a guess.
 */
#define DEMINE_LEVEL_STRONG 1

/**
 * The strongest player, and the slowest.
 */
#define DEMINE_LEVEL_MAX 2

/**
 * The hinted cell is proved to be safe: step on it.
 */
#define DEMINE_HINT_SAFE 0

/**
 * The hinted cell is proved to hold a mine: flag it. This comes when only mines are left.
 */
#define DEMINE_HINT_MINE 1

/**
 * No cell is certain, and the hinted one is the best guess: step on it.
 */
#define DEMINE_HINT_GUESS 2

/**
 * The step was proved safe, or the rules protected it.
 */
#define DEMINE_VERDICT_SAFE 0

/**
 * No cell was safe, and the step is not shown to be more than a point behind the best guess.
 */
#define DEMINE_VERDICT_BEST_GUESS 1

/**
 * No cell was safe, and the step is shown to be further behind.
 */
#define DEMINE_VERDICT_WORSE_GUESS 2

/**
 * The step was a guess, although some cell was proved safe.
 */
#define DEMINE_VERDICT_NEEDLESS_GUESS 3

/**
 * The step was on a proved mine.
 */
#define DEMINE_VERDICT_KNOWN_MINE 4

/**
 * The fatal step was on a known mine, or was a needless guess that cost something.
 */
#define DEMINE_LOSS_AVOIDABLE 0

/**
 * No cell was safe, or the fatal step's risk had to be run anyway.
 */
#define DEMINE_LOSS_FORCED 1

/**
 * The review's budget did not reach the fatal step.
 */
#define DEMINE_LOSS_UNKNOWN 2

/**
 * A pointer is NULL.
 */
#define DEMINE_ERROR_NULL -1

/**
 * An argument names no rule set, level, format or element of a list, or is not a value that an option takes.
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
 * The text or the bytes are not a layout, or not a position.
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
 * No layout of the kind that was asked for was found within the budget.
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
 * There is no move to undo, or none to redo.
 */
#define DEMINE_ERROR_NO_MOVE -13

/**
 * The text is not a saved game: it is cut short, altered, or from a later release.
 */
#define DEMINE_ERROR_BAD_SAVE -14

/**
 * What a position implies: its certain cells, every cell's chance of a mine, and the best step.
 */
typedef struct demine_analysis demine_analysis;

/**
 * The fewest steps, flags and chords that were found to open every safe cell of a layout.
 */
typedef struct demine_fewest demine_fewest;

/**
 * One game of Minesweeper.
 */
typedef struct demine_game demine_game;

/**
 * How to analyse. Wherever options are taken, NULL stands for the defaults.
 */
typedef struct demine_options demine_options;

/**
 * The built-in player. It sees only the position, the number of mines and the rules.
 *
 * It takes flags for hidden cells, so a cell that it would step on may need `demine_unflag` first.
 * Keep one for many turns and games: it reuses its work, which never changes its answers.
 */
typedef struct demine_player demine_player;

/**
 * The boards of a file, to be taken one after another.
 */
typedef struct demine_reader demine_reader;

/**
 * Each step of a game with its risk, its cost in chance of winning, and its verdict.
 *
 * A step is a move that stepped on something, chords included, and its `index` counts from 0. In a
 * lost game the last one hit the mine.
 */
typedef struct demine_review demine_review;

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
 * joined by `/` or by line ends. It may also be one board in any text format, such as a line of
 * `demine generate`; a start cell is then stepped on.
 *
 * Any size up to `DEMINE_MAX_SIDE` and any number of mines will do. The mines move only under
 * forgiving and strict rules; other `rules` only decide the win.
 */
int32_t demine_load(const char *layout, uint32_t rules, demine_game **out);

/**
 * Starts a game at a position, as `demine_analyze_position` reads it, on a layout that `seed` draws from those
 * that fit, each equally likely. `demine_solution` gives that layout, and `demine_restart` goes back to the position.
 *
 * It is `DEMINE_ERROR_IMPOSSIBLE` if none fits, and `DEMINE_ERROR_GAVE_UP` if they are too hard to count.
 */
int32_t demine_from_position(const char *position,
                             uint32_t mines,
                             uint32_t rules,
                             uint64_t seed,
                             demine_game **out);

/**
 * Tells the player that a cell is a mine, as a game with lives does when one is lost. Hints, proofs, analyses
 * and reviews then take it as a fact, through undos and saves but not after a restart. The board does not change.
 *
 * Returns 0, or `DEMINE_ERROR_BAD_ARGUMENT` if the cell is safe.
 */
int32_t demine_reveal_mine(demine_game *game,
                           uint32_t row,
                           uint32_t col);

/**
 * Lists the mines that have been revealed, in that order. Returns their number.
 */
int32_t demine_known_mines(const demine_game *game, uint32_t *rows, uint32_t *cols, size_t cap);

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
 * allocating. Returns 0, or `DEMINE_ERROR_UNAVAILABLE` for a game that was not dealt.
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
 * Checks `count` moves, and then makes them in order until the game ends. Returns the status.
 *
 * Each move has its `DEMINE_MOVE_*` in `kinds`, and its cell in `rows` and `cols`. If `kinds` is NULL
 * all are steps, as `demine_player_steps` lists them. `demine_undo` takes them back one at a time,
 * and `demine_changes` tells only of the last.
 */
int32_t demine_play_moves(demine_game *game,
                          const uint32_t *kinds,
                          const uint32_t *rows,
                          const uint32_t *cols,
                          size_t count);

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
 * Sets `*row` and `*col` to the start cell that a board brought from its file, or to the first step
 * that the rules protected. Returns 0, or `DEMINE_ERROR_UNAVAILABLE` if there is neither.
 */
int32_t demine_start(const demine_game *game, uint32_t *row, uint32_t *col);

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
 * Lists the cells whose `demine_cell` the latest move, undo or redo has changed, each once and in
 * no set order. Returns their number.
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
 * Takes back the latest move that changed the board, even one that ended the game. The layout
 * stays. Returns the status, or `DEMINE_ERROR_NO_MOVE`.
 *
 * As many moves as the board has cells, and 1,000 more, can be taken back in a row.
 */
int32_t demine_undo(demine_game *game);

/**
 * Makes again the move that `demine_undo` last took back, unless another has changed the board
 * since. Returns the status, or `DEMINE_ERROR_NO_MOVE`.
 */
int32_t demine_redo(demine_game *game);

/**
 * Returns 1 if there is a move to take back, and else 0.
 */
int32_t demine_can_undo(const demine_game *game);

/**
 * Returns 1 if there is a move to make again, and else 0.
 */
int32_t demine_can_redo(const demine_game *game);

/**
 * Begins the same layout again, with no history and no clicks. The mines stay wherever the next
 * first step goes, so only the cell of `demine_start` is sure to be safe. Returns the status.
 */
int32_t demine_restart(demine_game *game);

/**
 * Writes the whole game as text: one word of ASCII, which every later release restores. It grows
 * with the history, by 4 bytes a move. Returns its length.
 */
int32_t demine_save(const demine_game *game, char *buf, size_t cap);

/**
 * Makes the game that `demine_save` wrote. White space around the word is ignored, and any other
 * change to it is `DEMINE_ERROR_BAD_SAVE`.
 */
int32_t demine_restore(const char *saved, demine_game **out);

/**
 * Returns how much of `demine_bbbv` is solved, or `DEMINE_ERROR_NOT_DEALT`.
 */
int32_t demine_bbbv_solved(const demine_game *game);

/**
 * Returns the number of moves that the game has accepted, even those that did nothing or were
 * taken back, or INT32_MAX if that is less.
 */
int32_t demine_clicks(const demine_game *game);

/**
 * Returns how many times a move has been taken back, or INT32_MAX if that is less.
 */
int32_t demine_undos(const demine_game *game);

/**
 * Writes the layout that `demine_new` with these arguments has after a first step on the start
 * cell: `x` for a mine and `.` for a safe cell, for a game of your own, or with
 * " start=R,C" after it for `demine_load`.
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
 * Writes, as `demine_generate` does, a layout that has exactly this `DEMINE_DIFFICULTY_*` from the
 * start cell, which opens a zero. It takes the sizes and mines of noguess rules.
 *
 * Where there is no such layout, the result after a few seconds is `DEMINE_ERROR_GAVE_UP`.
 */
int32_t demine_generate_puzzle(uint32_t rows,
                               uint32_t cols,
                               uint32_t mines,
                               uint32_t difficulty,
                               uint64_t seed,
                               uint32_t start_row,
                               uint32_t start_col,
                               char *buf,
                               size_t cap);

/**
 * Returns the `DEMINE_DIFFICULTY_*` of a layout, written as for `demine_load`, from a start cell.
 *
 * It is `DEMINE_ERROR_UNAVAILABLE` if a position on the way is too hard to count in a few seconds.
 */
int32_t demine_difficulty(const char *layout, uint32_t start_row, uint32_t start_col);

/**
 * Makes the default options.
 */
int32_t demine_options_new(demine_options **out);

/**
 * Frees options. NULL is fine.
 */
void demine_options_free(demine_options *options);

/**
 * Sets the `DEMINE_LEVEL_*` of the player who picks the best step where the endgame is not searched
 * to its end; strong by default. Returns 0.
 */
int32_t demine_options_set_level(demine_options *options, uint32_t level);

/**
 * Sets the `DEMINE_RULES_*` for `demine_analyze_position`, for what they promise of a first step
 * and of a guess; kata by default. A game brings its own. Returns 0.
 */
int32_t demine_options_set_rules(demine_options *options, uint32_t rules);

/**
 * With 1, flags are taken for mines. With 0, the default, they count as hidden cells. Returns 0.
 */
int32_t demine_options_set_trust_flags(demine_options *options, uint32_t trust);

/**
 * Says that the board goes on beyond some `sides` of a position from elsewhere, such as "top,left" or "all";
 * "" is none, as by default. Such a position has no number of mines. Returns 0.
 */
int32_t demine_options_set_cut(demine_options *options,
                               const char *sides);

/**
 * Puts the chance with which each cell was a mine, such as 0.206, in place of the number of mines; 0 is none, as by
 * default. An analysis then has the chances and the safest step, but no chance of winning. Returns 0.
 */
int32_t demine_options_set_density(demine_options *options,
                                   double chance);

/**
 * Gives a position from elsewhere that comes with `DEMINE_MINES_UNKNOWN` its number of mines as a game's counter
 * shows it: less the flags. Returns 0.
 */
int32_t demine_options_set_mines_left(demine_options *options,
                                      int32_t mines_left);

/**
 * With 0, the best step is left out, which is often most of the work. 1 by default. Returns 0.
 */
int32_t demine_options_set_best_step(demine_options *options, uint32_t wanted);

/**
 * Sets how many of the best steps are listed as candidates; none by default. Returns 0.
 */
int32_t demine_options_set_candidates(demine_options *options, uint32_t count);

/**
 * Allows `factor` times the default work and memory before an analysis settles for an estimate.
 * With 0 the chances are always estimates, and the lists of cells may miss some certain ones.
 * The player who picks the best step keeps the limits of its level. Returns 0.
 */
int32_t demine_options_set_budget(demine_options *options, uint32_t factor);

/**
 * Cuts the counting and the search short after so many `milliseconds`, as if the budget had run out.
 * With 0, the default, there is no limit. Returns 0.
 */
int32_t demine_options_set_time_limit(demine_options *options,
                                      uint32_t milliseconds);

/**
 * Sets the most layouts with which an endgame is searched for its exact chance of winning; 20,000
 * by default, and more than 2^26 count as that many. Returns 0.
 *
 * Where more fit, and so always with 0, there is no chance of winning to read, and the level's
 * player picks the best step. That player still searches the small endgames that it would in a game.
 */
int32_t demine_options_set_endgame_layouts(demine_options *options,
                                           uint32_t layouts);

/**
 * Analyses what the player of a game sees; the hidden mines play no part. `options` may be NULL.
 */
int32_t demine_analyze(const demine_game *game,
                       const demine_options *options,
                       demine_analysis **out);

/**
 * Analyses a position from elsewhere: `.`, `-`, `?` or `#` hidden, `F` a flag, `0` to `8` open, and the rows
 * joined by `/` or by line ends. The `x` of a lost board counts as hidden. It may also be in any
 * format that `demine_read_position` reads, or end in ` cut=SIDES`. `options` may be NULL.
 *
 * `mines` counts all of them, flagged or not. With `DEMINE_MINES_UNKNOWN` and no total in the
 * text or density in the options, only the lists of cells are filled. If no layout fits, this is `DEMINE_ERROR_IMPOSSIBLE`.
 */
int32_t demine_analyze_position(const char *position,
                                uint32_t mines,
                                const demine_options *options,
                                demine_analysis **out);

/**
 * Like `demine_analyze_position`, for `rows * cols` bytes in reading order, as `demine_cells` writes
 * them: an open cell's number, or one of the `DEMINE_CELL_*`.
 */
int32_t demine_analyze_cells(const uint8_t *cells,
                             uint32_t rows,
                             uint32_t cols,
                             uint32_t mines,
                             const demine_options *options,
                             demine_analysis **out);

/**
 * Frees an analysis. NULL is fine.
 */
void demine_analysis_free(demine_analysis *analysis);

/**
 * Returns the position's number of rows.
 */
int32_t demine_analysis_rows(const demine_analysis *analysis);

/**
 * Returns the position's number of columns.
 */
int32_t demine_analysis_cols(const demine_analysis *analysis);

/**
 * Returns 1 if the analysis is exact, or 0 if the budget ran out. Then the chances are estimates,
 * and the lists of cells may be incomplete, but what they hold is still proved.
 */
int32_t demine_analysis_is_exact(const demine_analysis *analysis);

/**
 * Sets `*out` to the decimal logarithm of the number of layouts that fit. Returns 0, or
 * `DEMINE_ERROR_UNAVAILABLE` if they were not counted.
 */
int32_t demine_analysis_layouts_log10(const demine_analysis *analysis, double *out);

/**
 * Sets `*out` to a cell's chance of holding a mine, from 0 to 1. Returns 0, or
 * `DEMINE_ERROR_UNAVAILABLE` if the cell is open or the number of mines is unknown.
 */
int32_t demine_analysis_probability(const demine_analysis *analysis,
                                    uint32_t row,
                                    uint32_t col,
                                    double *out);

/**
 * Writes every cell's chance of holding a mine, in reading order, with -1 for an open cell.
 * Returns `rows * cols`, or `DEMINE_ERROR_UNAVAILABLE` if the number of mines is unknown.
 */
int32_t demine_analysis_probabilities(const demine_analysis *analysis, double *buf, size_t cap);

/**
 * Lists the hidden or flagged cells that are proved to be safe. Returns their number.
 */
int32_t demine_analysis_safe(const demine_analysis *analysis,
                             uint32_t *rows,
                             uint32_t *cols,
                             size_t cap);

/**
 * Lists the cells that are proved to hold a mine. Returns their number.
 */
int32_t demine_analysis_certain_mines(const demine_analysis *analysis,
                                      uint32_t *rows,
                                      uint32_t *cols,
                                      size_t cap);

/**
 * Lists the flags on cells that are proved to be safe. Returns their number.
 */
int32_t demine_analysis_wrong_flags(const demine_analysis *analysis,
                                    uint32_t *rows,
                                    uint32_t *cols,
                                    size_t cap);

/**
 * Sets `*row` and `*col` to the best step. Returns 0, or `DEMINE_ERROR_UNAVAILABLE` if only mines
 * are left, their number is unknown, or the options left it out.
 */
int32_t demine_analysis_best(const demine_analysis *analysis, uint32_t *row, uint32_t *col);

/**
 * Sets `*out` to the chance that the best step is safe. Returns as `demine_analysis_best` does.
 */
int32_t demine_analysis_safety(const demine_analysis *analysis, double *out);

/**
 * Sets `*out` to the chance of winning with the best step and perfect play after it. Returns 0, or
 * `DEMINE_ERROR_UNAVAILABLE` unless the game was searched to its end.
 */
int32_t demine_analysis_win_chance(const demine_analysis *analysis, double *out);

/**
 * Sets `*out` to the chance that the strong player wins from here. That is an estimate, unless
 * `demine_analysis_win_chance` has it too. Returns 0, or `DEMINE_ERROR_UNAVAILABLE` if the number of
 * mines is unknown or the options left the best step out.
 */
int32_t demine_analysis_win_estimate(const demine_analysis *analysis,
                                     double *out);

/**
 * Lists as many of the best steps as the options asked for, best first. Returns their number.
 */
int32_t demine_analysis_candidates(const demine_analysis *analysis,
                                   uint32_t *rows,
                                   uint32_t *cols,
                                   size_t cap);

/**
 * Sets `*safety` and `*win_estimate` to the chances that the candidate at `index`, which counts from 0,
 * is safe and wins. Returns 1 if the second is that of perfect play, or 0 if it is an estimate.
 */
int32_t demine_analysis_candidate(const demine_analysis *analysis,
                                  uint32_t index,
                                  double *safety,
                                  double *win_estimate);

/**
 * Sets `*row` and `*col` to the cell on which a player of one of the `DEMINE_LEVEL_*` would step,
 * which may be flagged. Nothing is played. Returns 0, or `DEMINE_ERROR_UNAVAILABLE` if only mines are
 * left.
 *
 * For whole games, a `demine_player` is faster.
 */
int32_t demine_best_move(const demine_game *game,
                         uint32_t level,
                         uint32_t *row,
                         uint32_t *col);

/**
 * Makes a player of one of the `DEMINE_LEVEL_*`.
 */
int32_t demine_player_new(uint32_t level, demine_player **out);

/**
 * Frees a player. NULL is fine.
 */
void demine_player_free(demine_player *player);

/**
 * Limits the counting and the search for each of the player's answers, and for each guess of
 * `demine_player_play_out`; 0 is no limit, as at first. Returns 0.
 *
 * An answer that is cut short is the best so far. It may be a guess although a cell is safe, and may
 * differ from run to run. The proof of a hint that was found in time is not cut short.
 */
int32_t demine_player_set_time_limit(demine_player *player,
                                     uint32_t milliseconds);

/**
 * Lists the player's next steps: cells that are proved to be safe, or else one guess. Nothing is
 * played. Returns their number.
 */
int32_t demine_player_steps(demine_player *player,
                            const demine_game *game,
                            uint32_t *rows,
                            uint32_t *cols,
                            size_t cap);

/**
 * Like `demine_player_steps`, for a position as `demine_analyze_position` reads it, with its
 * number of mines and one of the `DEMINE_RULES_*`. Returns 0 if only mines are left.
 */
int32_t demine_player_steps_in_position(demine_player *player,
                                        const char *position,
                                        uint32_t mines,
                                        uint32_t rules,
                                        uint32_t *rows,
                                        uint32_t *cols,
                                        size_t cap);

/**
 * The same for `row_count * col_count` bytes, as `demine_analyze_cells` takes them.
 */
int32_t demine_player_steps_in_cells(demine_player *player,
                                     const uint8_t *cells,
                                     uint32_t row_count,
                                     uint32_t col_count,
                                     uint32_t mines,
                                     uint32_t rules,
                                     uint32_t *rows,
                                     uint32_t *cols,
                                     size_t cap);

/**
 * Sets `*row` and `*col` to the step with the shortest proof, for showing to a person. Nothing is
 * played. Returns one of the `DEMINE_HINT_*`.
 */
int32_t demine_player_hint(demine_player *player,
                           const demine_game *game,
                           uint32_t *row,
                           uint32_t *col);

/**
 * Writes the reason for the player's latest hint as text: one line that tells a person its proof.
 * Returns its length, or `DEMINE_ERROR_UNAVAILABLE` before the first hint.
 */
int32_t demine_player_reason(const demine_player *player, char *buf, size_t cap);

/**
 * Lets the player play a game to its end. Returns the status.
 */
int32_t demine_player_play_out(demine_player *player, demine_game *game);

/**
 * The number of deductions that prove the player's latest hint: 0 for a guess or a protected first
 * step, and `DEMINE_ERROR_UNAVAILABLE` before the first hint.
 *
 * Each follows from its own clues, the number of mines if it says so, which cells are open, and the
 * deductions before it. Flags prove nothing. The last one proves the hinted cell. The other
 * `demine_player_proof_*` functions read the deduction at an `index`, which counts from 0.
 */
int32_t demine_player_proof_length(const demine_player *player);

/**
 * Lists the open cells whose numbers a deduction uses. Returns their number.
 */
int32_t demine_player_proof_clues(const demine_player *player,
                                  uint32_t index,
                                  uint32_t *rows,
                                  uint32_t *cols,
                                  size_t cap);

/**
 * Returns 1 if a deduction uses the number of mines on the board, and else 0.
 */
int32_t demine_player_proof_uses_total(const demine_player *player, uint32_t index);

/**
 * Lists the cells that a deduction proves to be safe, in reading order. Returns their number.
 */
int32_t demine_player_proof_safe(const demine_player *player,
                                 uint32_t index,
                                 uint32_t *rows,
                                 uint32_t *cols,
                                 size_t cap);

/**
 * Lists the cells that a deduction proves to hold mines, in reading order. Returns their number.
 */
int32_t demine_player_proof_mines(const demine_player *player,
                                  uint32_t index,
                                  uint32_t *rows,
                                  uint32_t *cols,
                                  size_t cap);

/**
 * Writes the name of the pattern that the player's latest hint shows, such as "1-2-1", "basic" or "total". Returns
 * its length, or `DEMINE_ERROR_UNAVAILABLE` if it has none.
 */
int32_t demine_player_pattern(const demine_player *player,
                              char *buf,
                              size_t cap);

/**
 * Reviews the steps of a game so far, with `budget` times the default work and memory for all of
 * them together. Past that, risks are first estimated and then unavailable.
 */
int32_t demine_review_game(const demine_game *game, uint32_t budget, demine_review **out);

/**
 * Frees a review. NULL is fine.
 */
void demine_review_free(demine_review *review);

/**
 * Returns the number of steps.
 */
int32_t demine_review_length(const demine_review *review);

/**
 * Sets `*row` and `*col` to the cell of a step's move. Returns 1 if that was a chord, and else 0.
 */
int32_t demine_review_move(const demine_review *review,
                           uint32_t index,
                           uint32_t *row,
                           uint32_t *col);

/**
 * Returns a step's `DEMINE_VERDICT_*`, or `DEMINE_ERROR_UNAVAILABLE` past the budget.
 */
int32_t demine_review_verdict(const demine_review *review, uint32_t index);

/**
 * Writes the name of the pattern by which a step was safe, as `demine_player_pattern` does.
 */
int32_t demine_review_pattern(const demine_review *review, uint32_t index, char *buf, size_t cap);

/**
 * Sets `*out` to the chance that a step would hit a mine; for a chord, in any of its cells. Returns
 * 1 if that is exact, 0 if it is an estimate, or `DEMINE_ERROR_UNAVAILABLE` past the budget.
 */
int32_t demine_review_risk(const demine_review *review, uint32_t index, double *out);

/**
 * Sets `*out` to what a step cost in chance of winning, against the best one. Returns as
 * `demine_review_risk` does.
 */
int32_t demine_review_cost(const demine_review *review, uint32_t index, double *out);

/**
 * Sets `*row` and `*col` to the nearest cell that was proved safe, or to the best step in place of a
 * worse guess. Returns 0, or `DEMINE_ERROR_UNAVAILABLE` if no better step is known.
 */
int32_t demine_review_better(const demine_review *review,
                             uint32_t index,
                             uint32_t *row,
                             uint32_t *col);

/**
 * Makes the proof that a step's better cell was safe the `player`'s latest hint, for
 * `demine_player_reason` and `demine_player_proof_*` to read. Returns 0, or `DEMINE_ERROR_UNAVAILABLE`.
 */
int32_t demine_review_explain(const demine_review *review,
                              uint32_t index,
                              demine_player *player);

/**
 * Returns the index of the mistake of this `rank`, which is 0 for the costliest, or
 * `DEMINE_ERROR_UNAVAILABLE` past the last. A mistake is a worse or a needless guess or a known mine that
 * cost something.
 */
int32_t demine_review_mistake(const demine_review *review,
                              uint32_t rank);

/**
 * Returns one of the `DEMINE_LOSS_*`, or `DEMINE_ERROR_UNAVAILABLE` if the game was not lost.
 */
int32_t demine_review_loss(const demine_review *review);

/**
 * Sets `*out` to what chance gave the player, in wins: a result of 1 or 0, less this, has the player's
 * win rate for its mean. Returns 0, or `DEMINE_ERROR_UNAVAILABLE` for a noguess or a loaded board.
 */
int32_t demine_review_luck(const demine_review *review,
                           double *out);

/**
 * Starts to read the boards in `length` bytes of a file, which are copied.
 *
 * `format` is NULL to tell the format from the content, or a name such as "mbf" or "tatham".
 */
int32_t demine_reader_new(const void *bytes,
                          size_t length,
                          const char *format,
                          demine_reader **out);

/**
 * Sets `*out` to a new game on the file's next board, under one of the `DEMINE_RULES_*`. If the
 * board has a start cell, that has been stepped on.
 *
 * Returns 1, or 0 after the last board, when `*out` is NULL. From where a file is damaged, and for
 * one without a board, every call is `DEMINE_ERROR_BAD_BOARD`.
 */
int32_t demine_reader_next(demine_reader *reader, uint32_t rules, demine_game **out);

/**
 * Frees a reader. NULL is fine.
 */
void demine_reader_free(demine_reader *reader);

/**
 * Writes a game's layout as a file in `format`, such as "mbf" or "tatham", with the cell of
 * `demine_start` if the format keeps one. Returns its length, or `DEMINE_ERROR_NOT_DEALT`.
 *
 * It is written as text is, so a NUL follows it, but "mbf" may also have NULs within its length.
 */
int32_t demine_write_board(const demine_game *game, const char *format, char *buf, size_t cap);

/**
 * Reads the position in `length` bytes of a file in any format, and writes its cells as
 * `demine_cells` does. Returns their number.
 *
 * Sets `*rows` and `*cols` to its size, and `*mines` to the file's number of mines, or to
 * `DEMINE_MINES_UNKNOWN`. A position that is cut is refused, as cells cannot say so.
 */
int32_t demine_read_position(const void *bytes,
                             size_t length,
                             uint32_t *rows,
                             uint32_t *cols,
                             uint32_t *mines,
                             uint8_t *buf,
                             size_t cap);

/**
 * Writes `rows * cols` cells, as `demine_analyze_cells` takes them, as a line of text in `format`:
 * "position" or "analysis-link". Only the first can do with `DEMINE_MINES_UNKNOWN`. Returns its length.
 */
int32_t demine_write_position(const uint8_t *cells,
                              uint32_t rows,
                              uint32_t cols,
                              uint32_t mines,
                              const char *format,
                              char *buf,
                              size_t cap);

/**
 * Returns the layout's greedy ZiNi, an estimate of the fewest clicks, or `DEMINE_ERROR_NOT_DEALT`.
 */
int32_t demine_zini(const demine_game *game);

/**
 * Returns the layout's human ZiNi, or `DEMINE_ERROR_NOT_DEALT`.
 */
int32_t demine_human_zini(const demine_game *game);

/**
 * Returns the layout's 8-way ZiNi, or `DEMINE_ERROR_NOT_DEALT`.
 */
int32_t demine_eight_way_zini(const demine_game *game);

/**
 * Finds the fewest clicks that clear the game's layout from its beginning, whatever has been played.
 * Past `budget` times the default work it gives the best found. It can be `DEMINE_ERROR_NOT_DEALT`.
 */
int32_t demine_fewest_clicks(const demine_game *game,
                             uint32_t budget,
                             demine_fewest **out);

/**
 * Frees the fewest clicks. NULL is fine.
 */
void demine_fewest_free(demine_fewest *fewest);

/**
 * Returns 1 if the clicks are proved to be the minimum, or 0 if they are only the best found.
 */
int32_t demine_fewest_is_exact(const demine_fewest *fewest);

/**
 * Lists the moves as `demine_play_moves` takes them, and returns their number: the clicks.
 *
 * Under kata rules their flags may win the game before the last one.
 */
int32_t demine_fewest_moves(const demine_fewest *fewest,
                            uint32_t *kinds,
                            uint32_t *rows,
                            uint32_t *cols,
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
