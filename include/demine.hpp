// libdemine for C++17: handles free themselves, errors are exceptions, and text is std::string.
// Each member calls the C function of the same name, which demine.h documents.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef DEMINE_HPP
#define DEMINE_HPP

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "demine.h"

namespace demine {

enum class Rules : std::uint32_t {
  kata = DEMINE_RULES_KATA,
  classic = DEMINE_RULES_CLASSIC,
  modern = DEMINE_RULES_MODERN,
  noguess = DEMINE_RULES_NOGUESS,
  forgiving = DEMINE_RULES_FORGIVING,
  strict = DEMINE_RULES_STRICT,
};

enum class Status : std::int32_t {
  playing = DEMINE_STATUS_PLAYING,
  won = DEMINE_STATUS_WON,
  lost = DEMINE_STATUS_LOST,
};

enum class Level : std::uint32_t {
  fast = DEMINE_LEVEL_FAST,
  strong = DEMINE_LEVEL_STRONG,
  max = DEMINE_LEVEL_MAX,
};

/// A place on the board: row first, counted from 1.
struct Cell {
  std::uint32_t row, col;

  friend bool operator==(Cell left, Cell right) {
    return left.row == right.row && left.col == right.col;
  }
  friend bool operator!=(Cell left, Cell right) { return !(left == right); }
};

/// What a player does to one cell, for Game::play_moves.
struct Move {
  enum class Kind : std::uint32_t {
    step = DEMINE_MOVE_STEP,
    flag = DEMINE_MOVE_FLAG,
    unflag = DEMINE_MOVE_UNFLAG,
    chord = DEMINE_MOVE_CHORD,
  };

  Kind kind;
  Cell cell;
};

/// What a player sees, as a byte for each cell in reading order: its number, or a DEMINE_CELL_*.
struct Position {
  std::uint32_t rows, cols;
  std::vector<std::uint8_t> cells;
  /// The mines on the whole board, if that is known.
  std::optional<std::uint32_t> mines;
};

/// What every failure throws: what() names the cause, and code() is a DEMINE_ERROR_*.
class Error : public std::runtime_error {
 public:
  Error(std::int32_t code, const char *message) : std::runtime_error(message), code_(code) {}
  std::int32_t code() const noexcept { return code_; }

 private:
  std::int32_t code_;
};

namespace detail {

inline std::uint32_t checked(std::int32_t result) {
  if (result < 0) throw Error(result, demine_last_error());
  return static_cast<std::uint32_t>(result);
}

inline Status status(std::int32_t result) { return static_cast<Status>(checked(result)); }

inline bool available(std::int32_t result) {
  if (result == DEMINE_ERROR_UNAVAILABLE) return false;
  checked(result);
  return true;
}

template <class Enum>
std::uint32_t number(Enum value) {
  return static_cast<std::uint32_t>(value);
}

// C would stop reading at a NUL, and so take half a text for a whole one.
inline const char *whole(const std::string &words, std::int32_t code = DEMINE_ERROR_BAD_BOARD) {
  if (words.find('\0') != std::string::npos) throw Error(code, "the text cannot hold a NUL");
  return words.c_str();
}

// C takes the number of cells on trust.
inline const std::uint8_t *bytes_of(const Position &position) {
  if (position.cells.size() != std::uint64_t{position.rows} * position.cols) {
    throw Error(DEMINE_ERROR_BAD_BOARD, "a position needs rows * cols cells");
  }
  return position.cells.data();
}

struct Free {
  void operator()(demine_game *handle) const { demine_free(handle); }
  void operator()(demine_options *handle) const { demine_options_free(handle); }
  void operator()(demine_analysis *handle) const { demine_analysis_free(handle); }
  void operator()(demine_player *handle) const { demine_player_free(handle); }
  void operator()(demine_reader *handle) const { demine_reader_free(handle); }
  void operator()(demine_review *handle) const { demine_review_free(handle); }
  void operator()(demine_fewest *handle) const { demine_fewest_free(handle); }
};

template <class Handle>
using Owned = std::unique_ptr<Handle, Free>;

// Each of the following calls a C function with `arguments` and then the places for its answer.

template <class Handle, class Function, class... Arguments>
Owned<Handle> make(Function function, Arguments... arguments) {
  Handle *handle = nullptr;
  checked(function(arguments..., &handle));
  return Owned<Handle>(handle);
}

template <class Value, class Function, class... Arguments>
std::optional<Value> maybe(Function function, Arguments... arguments) {
  Value value{};
  if (!available(function(arguments..., &value))) return std::nullopt;
  return value;
}

template <class Function, class... Arguments>
std::optional<Cell> maybe_cell(Function function, Arguments... arguments) {
  Cell cell{};
  if (!available(function(arguments..., &cell.row, &cell.col))) return std::nullopt;
  return cell;
}

template <class Function, class... Arguments>
std::string text(std::size_t likely_length, Function function, Arguments... arguments) {
  std::string result(likely_length, '\0');
  result.resize(checked(function(arguments..., result.data(), result.size() + 1)));
  if (result.size() > likely_length) return text(result.size(), function, arguments...);
  return result;
}

template <class Function, class... Arguments>
std::optional<std::string> maybe_text(Function function, Arguments... arguments) {
  if (!available(function(arguments..., nullptr, 0))) return std::nullopt;
  return text(0, function, arguments...);
}

template <class Function, class... Arguments>
std::vector<Cell> cells(std::size_t likely_count, Function function, Arguments... arguments) {
  std::vector<std::uint32_t> rows(likely_count), cols(likely_count);
  std::vector<Cell> result(checked(function(arguments..., rows.data(), cols.data(), rows.size())));
  if (result.size() > likely_count) return cells(result.size(), function, arguments...);
  for (std::size_t index = 0; index < result.size(); ++index) {
    result[index] = {rows[index], cols[index]};
  }
  return result;
}

/// At least 1, or 0 for no limit.
inline std::uint32_t milliseconds(std::optional<std::chrono::milliseconds> limit) {
  const auto count = limit ? std::clamp<std::int64_t>(limit->count(), 1, UINT32_MAX) : 0;
  return static_cast<std::uint32_t>(count);
}

}  // namespace detail

/// How to analyse: `Options().level(Level::max).budget(10)`.
class Options {
 public:
  Options() : handle_(detail::make<demine_options>(demine_options_new)) {}

  Options &level(Level value) { return set(demine_options_set_level, detail::number(value)); }
  Options &rules(Rules value) { return set(demine_options_set_rules, detail::number(value)); }
  Options &trust_flags(bool trust) { return set(demine_options_set_trust_flags, trust); }
  Options &cut(const std::string &sides) {
    return set(demine_options_set_cut, detail::whole(sides, DEMINE_ERROR_BAD_ARGUMENT));
  }
  Options &density(double chance) { return set(demine_options_set_density, chance); }
  Options &mines_left(std::int32_t count) { return set(demine_options_set_mines_left, count); }
  Options &best_step(bool wanted) { return set(demine_options_set_best_step, wanted); }
  Options &candidates(std::uint32_t count) { return set(demine_options_set_candidates, count); }
  Options &budget(std::uint32_t factor) { return set(demine_options_set_budget, factor); }
  Options &time_limit(std::optional<std::chrono::milliseconds> limit) {
    return set(demine_options_set_time_limit, detail::milliseconds(limit));
  }
  Options &endgame_layouts(std::uint32_t layouts) {
    return set(demine_options_set_endgame_layouts, layouts);
  }

  const demine_options *handle() const noexcept { return handle_.get(); }

 private:
  template <class Setter, class Value>
  Options &set(Setter setter, Value value) {
    detail::checked(setter(handle_.get(), value));
    return *this;
  }

  detail::Owned<demine_options> handle_;
};

/// A chance, and whether it is exact or an estimate.
struct Chance {
  double value;
  bool is_exact;
};

/// One of the best steps.
struct Candidate {
  Cell cell;
  double safety;
  Chance win_estimate;
};

/// What a position implies. A value that the analysis does not have is std::nullopt.
class Analysis {
 public:
  /// Analyses a position from elsewhere; for a game, see Game::analyze.
  Analysis(const std::string &position, std::optional<std::uint32_t> mines,
           const Options &options = Options())
      : handle_(detail::make<demine_analysis>(demine_analyze_position, detail::whole(position),
                                              mines.value_or(DEMINE_MINES_UNKNOWN),
                                              options.handle())) {}
  explicit Analysis(const Position &position, const Options &options = Options())
      : handle_(detail::make<demine_analysis>(
            demine_analyze_cells, detail::bytes_of(position), position.rows, position.cols,
            position.mines.value_or(DEMINE_MINES_UNKNOWN), options.handle())) {}

  std::uint32_t rows() const { return detail::checked(demine_analysis_rows(handle())); }
  std::uint32_t cols() const { return detail::checked(demine_analysis_cols(handle())); }
  bool is_exact() const { return detail::checked(demine_analysis_is_exact(handle())) != 0; }

  std::optional<double> layouts_log10() const {
    return detail::maybe<double>(demine_analysis_layouts_log10, handle());
  }
  std::optional<double> probability(std::uint32_t row, std::uint32_t col) const {
    return detail::maybe<double>(demine_analysis_probability, handle(), row, col);
  }
  std::optional<std::vector<double>> probabilities() const {
    std::vector<double> chances(rows() * cols());
    const auto result = demine_analysis_probabilities(handle(), chances.data(), chances.size());
    if (!detail::available(result)) return std::nullopt;
    return chances;
  }

  std::vector<Cell> safe() const { return detail::cells(0, demine_analysis_safe, handle()); }
  std::vector<Cell> certain_mines() const {
    return detail::cells(0, demine_analysis_certain_mines, handle());
  }
  std::vector<Cell> wrong_flags() const {
    return detail::cells(0, demine_analysis_wrong_flags, handle());
  }

  std::optional<Cell> best() const { return detail::maybe_cell(demine_analysis_best, handle()); }
  std::optional<double> safety() const {
    return detail::maybe<double>(demine_analysis_safety, handle());
  }
  std::optional<double> win_chance() const {
    return detail::maybe<double>(demine_analysis_win_chance, handle());
  }
  std::optional<double> win_estimate() const {
    return detail::maybe<double>(demine_analysis_win_estimate, handle());
  }
  std::vector<Candidate> candidates() const {
    std::vector<Candidate> all;
    for (const Cell cell : detail::cells(0, demine_analysis_candidates, handle())) {
      Candidate step{cell, 0, {}};
      const auto index = static_cast<std::uint32_t>(all.size());
      step.win_estimate.is_exact = detail::checked(demine_analysis_candidate(
                                       handle(), index, &step.safety, &step.win_estimate.value)) != 0;
      all.push_back(step);
    }
    return all;
  }

  const demine_analysis *handle() const noexcept { return handle_.get(); }

 private:
  friend class Game;
  explicit Analysis(detail::Owned<demine_analysis> owned) : handle_(std::move(owned)) {}

  detail::Owned<demine_analysis> handle_;
};

enum class Verdict : std::int32_t {
  safe = DEMINE_VERDICT_SAFE,
  best_guess = DEMINE_VERDICT_BEST_GUESS,
  worse_guess = DEMINE_VERDICT_WORSE_GUESS,
  needless_guess = DEMINE_VERDICT_NEEDLESS_GUESS,
  known_mine = DEMINE_VERDICT_KNOWN_MINE,
};

/// One step of a proof: some clues, perhaps with the number of mines, and the cells that they decide.
struct Deduction {
  std::vector<Cell> clues;
  bool total;
  std::vector<Cell> safe, mines;
};

enum class Loss : std::int32_t {
  avoidable = DEMINE_LOSS_AVOIDABLE,
  forced = DEMINE_LOSS_FORCED,
  unknown = DEMINE_LOSS_UNKNOWN,
};

/// A move that stepped on something. What the review's budget did not reach is std::nullopt.
struct ReviewedStep {
  Cell cell;
  bool is_chord;
  std::optional<Verdict> verdict;
  std::optional<Chance> risk, cost;
  std::optional<Cell> better;
  /// Why `better` was safe, if it was: in words, and as data.
  std::string reason = {};
  std::vector<Deduction> proof = {};
  /// The name of the pattern by which it was safe.
  std::optional<std::string> pattern = {};
};

/// The shortest way that was found to clear a layout, and whether none is shorter.
struct FewestClicks {
  std::vector<Move> moves;
  bool is_exact;
};

/// The steps of a game, in order. In a lost game the last one hit the mine.
struct Review {
  std::vector<ReviewedStep> steps;
  std::optional<double> luck;
  /// Their places among the steps, the costliest first.
  std::vector<std::uint32_t> mistakes = {};
  std::optional<Loss> loss = {};
};

namespace detail {

inline std::vector<Deduction> proof(const demine_player *player) {
  std::vector<Deduction> chain(checked(demine_player_proof_length(player)));
  for (std::uint32_t index = 0; index < chain.size(); ++index) {
    chain[index] = {cells(0, demine_player_proof_clues, player, index),
                    checked(demine_player_proof_uses_total(player, index)) != 0,
                    cells(0, demine_player_proof_safe, player, index),
                    cells(0, demine_player_proof_mines, player, index)};
  }
  return chain;
}

inline ReviewedStep reviewed_step(const demine_review *review, std::uint32_t index,
                                  demine_player *teller) {
  const auto chance = [=](auto function) -> std::optional<Chance> {
    double value = 0;
    const auto result = function(review, index, &value);
    if (!available(result)) return std::nullopt;
    return Chance{value, result != 0};
  };
  ReviewedStep step{};
  step.is_chord = checked(demine_review_move(review, index, &step.cell.row, &step.cell.col)) != 0;
  const auto verdict = demine_review_verdict(review, index);
  if (available(verdict)) step.verdict = static_cast<Verdict>(verdict);
  step.risk = chance(demine_review_risk);
  step.cost = chance(demine_review_cost);
  step.better = maybe_cell(demine_review_better, review, index);
  step.pattern = maybe_text(demine_review_pattern, review, index);
  if (available(demine_review_explain(review, index, teller))) {
    step.reason = text(0, demine_player_reason, teller);
    step.proof = proof(teller);
  }
  return step;
}

}  // namespace detail

/// A game of Minesweeper. A copy is a game of its own; one that was moved from throws when used.
class Game {
 public:
  Game(std::uint32_t row_count, std::uint32_t col_count, std::uint32_t mine_count, Rules rule_set,
       std::uint64_t deal_seed)
      : handle_(detail::make<demine_game>(demine_new, row_count, col_count, mine_count,
                                          detail::number(rule_set), deal_seed)) {}

  static Game load(const std::string &layout, Rules rule_set = Rules::kata) {
    return Game(
        detail::make<demine_game>(demine_load, detail::whole(layout), detail::number(rule_set)));
  }

  static Game from_position(const std::string &position, std::optional<std::uint32_t> mine_count,
                            Rules rule_set, std::uint64_t draw_seed) {
    return Game(detail::make<demine_game>(demine_from_position, detail::whole(position),
                                          mine_count.value_or(DEMINE_MINES_UNKNOWN),
                                          detail::number(rule_set), draw_seed));
  }

  static Game restore(const std::string &saved) {
    return Game(
        detail::make<demine_game>(demine_restore, detail::whole(saved, DEMINE_ERROR_BAD_SAVE)));
  }

  Game(const Game &other) : handle_(detail::make<demine_game>(demine_clone, other.handle())) {}
  Game &operator=(const Game &other) { return *this = Game(other); }
  Game(Game &&) noexcept = default;
  Game &operator=(Game &&) noexcept = default;
  ~Game() = default;

  void redeal(std::uint64_t deal_seed) { detail::checked(demine_redeal(handle(), deal_seed)); }

  Status step(std::uint32_t row, std::uint32_t col) {
    return detail::status(demine_step(handle(), row, col));
  }
  Status flag(std::uint32_t row, std::uint32_t col) {
    return detail::status(demine_flag(handle(), row, col));
  }
  Status unflag(std::uint32_t row, std::uint32_t col) {
    return detail::status(demine_unflag(handle(), row, col));
  }
  Status chord(std::uint32_t row, std::uint32_t col) {
    return detail::status(demine_chord(handle(), row, col));
  }
  Status play_moves(const std::vector<Move> &moves) {
    std::vector<std::uint32_t> kinds, move_rows, move_cols;
    for (const Move &move : moves) {
      kinds.push_back(detail::number(move.kind));
      move_rows.push_back(move.cell.row);
      move_cols.push_back(move.cell.col);
    }
    return detail::status(demine_play_moves(handle(), kinds.data(), move_rows.data(),
                                            move_cols.data(), moves.size()));
  }

  void reveal_mine(std::uint32_t row, std::uint32_t col) {
    detail::checked(demine_reveal_mine(handle(), row, col));
  }
  std::vector<Cell> known_mines() const { return detail::cells(0, demine_known_mines, handle()); }

  Status undo() { return detail::status(demine_undo(handle())); }
  Status redo() { return detail::status(demine_redo(handle())); }
  Status restart() { return detail::status(demine_restart(handle())); }
  bool can_undo() const { return detail::checked(demine_can_undo(handle())) != 0; }
  bool can_redo() const { return detail::checked(demine_can_redo(handle())) != 0; }
  std::string save() const { return detail::text(likely_length, demine_save, handle()); }

  Status status() const { return detail::status(demine_status(handle())); }
  std::uint32_t rows() const { return detail::checked(demine_rows(handle())); }
  std::uint32_t cols() const { return detail::checked(demine_cols(handle())); }
  std::uint32_t mines() const { return detail::checked(demine_mines(handle())); }
  std::uint32_t flags() const { return detail::checked(demine_flags(handle())); }
  Rules rules() const { return static_cast<Rules>(detail::checked(demine_rules(handle()))); }
  std::optional<std::uint64_t> seed() const {
    return detail::maybe<std::uint64_t>(demine_seed, handle());
  }
  std::optional<Cell> start() const { return detail::maybe_cell(demine_start, handle()); }

  std::uint8_t cell(std::uint32_t row, std::uint32_t col) const {
    return static_cast<std::uint8_t>(detail::checked(demine_cell(handle(), row, col)));
  }
  std::vector<std::uint8_t> cells() const {
    std::vector<std::uint8_t> bytes(rows() * cols());
    detail::checked(demine_cells(handle(), bytes.data(), bytes.size()));
    return bytes;
  }
  Position position() const { return {rows(), cols(), cells(), mines()}; }
  std::vector<Cell> changes() const { return detail::cells(0, demine_changes, handle()); }
  std::string render() const { return detail::text(0, demine_render, handle()); }
  std::string solution() const { return detail::text(0, demine_solution, handle()); }
  std::uint32_t bbbv() const { return detail::checked(demine_bbbv(handle())); }
  std::uint32_t openings() const { return detail::checked(demine_openings(handle())); }
  std::uint32_t zini() const { return detail::checked(demine_zini(handle())); }
  std::uint32_t human_zini() const { return detail::checked(demine_human_zini(handle())); }
  std::uint32_t eight_way_zini() const { return detail::checked(demine_eight_way_zini(handle())); }
  FewestClicks fewest_clicks(std::uint32_t budget = 1) const {
    const auto found = detail::make<demine_fewest>(demine_fewest_clicks, handle(), budget);
    const auto count =
        detail::checked(demine_fewest_moves(found.get(), nullptr, nullptr, nullptr, 0));
    std::vector<std::uint32_t> kinds(count), move_rows(count), move_cols(count);
    detail::checked(
        demine_fewest_moves(found.get(), kinds.data(), move_rows.data(), move_cols.data(), count));
    FewestClicks whole{{}, detail::checked(demine_fewest_is_exact(found.get())) != 0};
    for (std::uint32_t index = 0; index < count; ++index) {
      whole.moves.push_back(
          {static_cast<Move::Kind>(kinds[index]), {move_rows[index], move_cols[index]}});
    }
    return whole;
  }
  std::uint32_t bbbv_solved() const { return detail::checked(demine_bbbv_solved(handle())); }
  std::uint32_t clicks() const { return detail::checked(demine_clicks(handle())); }
  std::uint32_t undos() const { return detail::checked(demine_undos(handle())); }
  /// The bytes of a file with the layout, in a format such as "mbf" or "tatham".
  std::string write_board(const std::string &format) const {
    return detail::text(likely_length, demine_write_board, handle(),
                        detail::whole(format, DEMINE_ERROR_BAD_ARGUMENT));
  }

  Analysis analyze(const Options &options = Options()) const {
    return Analysis(detail::make<demine_analysis>(demine_analyze, handle(), options.handle()));
  }
  Review review(std::uint32_t budget = 1) const {
    const auto found = detail::make<demine_review>(demine_review_game, handle(), budget);
    Review whole{{}, detail::maybe<double>(demine_review_luck, found.get())};
    const auto teller = detail::make<demine_player>(demine_player_new, DEMINE_LEVEL_FAST);
    const auto length = detail::checked(demine_review_length(found.get()));
    for (std::uint32_t index = 0; index < length; ++index) {
      whole.steps.push_back(detail::reviewed_step(found.get(), index, teller.get()));
    }
    for (std::uint32_t rank = 0;; ++rank) {
      const auto index = demine_review_mistake(found.get(), rank);
      if (!detail::available(index)) break;
      whole.mistakes.push_back(static_cast<std::uint32_t>(index));
    }
    const auto loss = demine_review_loss(found.get());
    if (detail::available(loss)) whole.loss = static_cast<Loss>(loss);
    return whole;
  }
  std::optional<Cell> best_move(Level level = Level::strong) const {
    return detail::maybe_cell(demine_best_move, handle(), detail::number(level));
  }

  demine_game *handle() noexcept { return handle_.get(); }
  const demine_game *handle() const noexcept { return handle_.get(); }

 private:
  friend class Reader;
  static constexpr std::size_t likely_length = 2048;

  explicit Game(detail::Owned<demine_game> owned) : handle_(std::move(owned)) {}

  detail::Owned<demine_game> handle_;
};

/// The boards in the bytes of a file: `while (auto game = reader.next())`.
class Reader {
 public:
  /// Without a format's name, that is told from the content.
  explicit Reader(std::string_view file, const std::optional<std::string> &format = std::nullopt)
      : handle_(detail::make<demine_reader>(
            demine_reader_new, file.data(), file.size(),
            format ? detail::whole(*format, DEMINE_ERROR_BAD_ARGUMENT) : nullptr)) {}

  /// A game on the next board, or std::nullopt after the last.
  std::optional<Game> next(Rules rules = Rules::kata) {
    auto game = detail::make<demine_game>(demine_reader_next, handle(), detail::number(rules));
    if (!game) return std::nullopt;
    return Game(std::move(game));
  }

  demine_reader *handle() noexcept { return handle_.get(); }

 private:
  detail::Owned<demine_reader> handle_;
};

/// The position in the bytes of a file, in any format.
inline Position read_position(std::string_view file) {
  Position position{0, 0, std::vector<std::uint8_t>(DEMINE_MAX_SIDE * DEMINE_MAX_SIDE), {}};
  std::uint32_t mines = 0;
  position.cells.resize(
      detail::checked(demine_read_position(file.data(), file.size(), &position.rows, &position.cols,
                                           &mines, position.cells.data(), position.cells.size())));
  position.cells.shrink_to_fit();
  if (mines != DEMINE_MINES_UNKNOWN) position.mines = mines;
  return position;
}

/// A position as a line of text, in the format "position" or "analysis-link".
inline std::string write_position(const Position &position,
                                  const std::string &format = "position") {
  return detail::text(0, demine_write_position, detail::bytes_of(position), position.rows,
                      position.cols, position.mines.value_or(DEMINE_MINES_UNKNOWN),
                      detail::whole(format, DEMINE_ERROR_BAD_ARGUMENT));
}

/// A move that the player suggests, and why. Player::proof has the reason as data.
struct Hint {
  enum class Kind : std::int32_t {
    safe = DEMINE_HINT_SAFE,
    mine = DEMINE_HINT_MINE,
    guess = DEMINE_HINT_GUESS,
  };

  Kind kind;
  Cell cell;
  std::string reason;
};

/// The built-in player. Keep one for many turns and games: it reuses its work.
class Player {
 public:
  explicit Player(Level level = Level::strong)
      : handle_(detail::make<demine_player>(demine_player_new, detail::number(level))) {}

  /// Limits the time for each answer, to at least a millisecond; std::nullopt lifts the limit.
  void set_time_limit(std::optional<std::chrono::milliseconds> limit) {
    detail::checked(demine_player_set_time_limit(handle(), detail::milliseconds(limit)));
  }

  std::vector<Cell> steps(const Game &game) {
    return detail::cells(likely_steps, demine_player_steps, handle(), game.handle());
  }
  std::vector<Cell> steps(const std::string &position, std::uint32_t mines, Rules rules) {
    return detail::cells(likely_steps, demine_player_steps_in_position, handle(),
                         detail::whole(position), mines, detail::number(rules));
  }
  std::vector<Cell> steps(const Position &position, Rules rules) {
    if (!position.mines) throw Error(DEMINE_ERROR_BAD_MINE_COUNT, "the mine total is missing");
    return detail::cells(likely_steps, demine_player_steps_in_cells, handle(),
                         detail::bytes_of(position), position.rows, position.cols, *position.mines,
                         detail::number(rules));
  }
  Hint hint(const Game &game) {
    Cell cell{};
    const auto kind = static_cast<Hint::Kind>(
        detail::checked(demine_player_hint(handle(), game.handle(), &cell.row, &cell.col)));
    return {kind, cell, detail::text(0, demine_player_reason, handle())};
  }
  /// The deductions that prove the latest hint, in order.
  std::vector<Deduction> proof() const { return detail::proof(handle()); }
  /// The name of the pattern that it shows, such as "1-2-1".
  std::optional<std::string> pattern() const {
    return detail::maybe_text(demine_player_pattern, handle());
  }
  Status play_out(Game &game) {
    return detail::status(demine_player_play_out(handle(), game.handle()));
  }

  demine_player *handle() noexcept { return handle_.get(); }
  const demine_player *handle() const noexcept { return handle_.get(); }

 private:
  static constexpr std::size_t likely_steps = 128;

  detail::Owned<demine_player> handle_;
};

/// A layout for Game::load, on which `start` is the first step that the rules protect.
inline std::string generate(std::uint32_t rows, std::uint32_t cols, std::uint32_t mines,
                            Rules rules, std::uint64_t seed, Cell start) {
  const bool fits = rows <= DEMINE_MAX_SIDE && cols <= DEMINE_MAX_SIDE;
  return detail::text(fits ? rows * (cols + 1) : 0, demine_generate, rows, cols, mines,
                      detail::number(rules), seed, start.row, start.col);
}

enum class Difficulty : std::uint32_t {
  single = DEMINE_DIFFICULTY_SINGLE,
  pair = DEMINE_DIFFICULTY_PAIR,
  chain = DEMINE_DIFFICULTY_CHAIN,
  total = DEMINE_DIFFICULTY_TOTAL,
  guess = DEMINE_DIFFICULTY_GUESS,
};

/// A layout for Game::load that has exactly this difficulty from `start`.
inline std::string generate_puzzle(std::uint32_t rows, std::uint32_t cols, std::uint32_t mines,
                                   Difficulty difficulty, std::uint64_t seed, Cell start) {
  const bool fits = rows <= DEMINE_MAX_SIDE && cols <= DEMINE_MAX_SIDE;
  return detail::text(fits ? rows * (cols + 1) : 0, demine_generate_puzzle, rows, cols, mines,
                      detail::number(difficulty), seed, start.row, start.col);
}

/// The difficulty of a layout from `start`, unless a position on the way is too hard to count.
inline std::optional<Difficulty> difficulty(const std::string &layout, Cell start) {
  const std::int32_t result = demine_difficulty(layout.c_str(), start.row, start.col);
  if (!detail::available(result)) return std::nullopt;
  return static_cast<Difficulty>(result);
}

/// The library's version, which may be later than this header's DEMINE_VERSION.
inline std::string version() { return demine_version(); }

}  // namespace demine

#endif  // DEMINE_HPP
