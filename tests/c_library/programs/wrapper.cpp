// The C++ wrapper: ownership, exceptions, and the shape of its answers.
#include <demine.hpp>
#include <type_traits>

#include "check.h"

using demine::Analysis, demine::Cell, demine::Game, demine::Level, demine::Options, demine::Player,
    demine::Rules, demine::Status;
using Cells = std::vector<Cell>;

static_assert(std::is_nothrow_move_constructible_v<Game> && std::is_copy_assignable_v<Game>);
static_assert(std::is_nothrow_move_constructible_v<Analysis>);

template <class Action>
static bool throws(std::int32_t code, const char *words, Action action) {
  try {
    action();
  } catch (const demine::Error &error) {
    return error.code() == code && strstr(error.what(), words) != nullptr;
  }
  return false;
}

static void a_game_is_played_and_read() {
  Game game = Game::load("x../.../..x", Rules::classic);
  CHECK(game.step(2, 2) == Status::playing && game.flag(1, 1) == Status::playing);
  CHECK(game.flag(1, 2) == Status::playing && game.unflag(1, 2) == Status::playing);
  CHECK((game.changes() == Cells{{1, 2}}));
  CHECK(game.flag(3, 3) == Status::playing && game.chord(2, 2) == Status::won);
  CHECK(game.render() == "F10\n121\n01F\n" && game.solution() == "x10\n121\n01x\n");
  CHECK(game.mines() == 2 && game.flags() == 2 && game.rules() == Rules::classic && !game.seed());
  CHECK(game.cell(1, 1) == DEMINE_CELL_FLAG && game.cells().size() == 9 && game.cells()[4] == 2);
  CHECK(game.bbbv() == 2 && game.openings() == 2);
}

static void errors_are_exceptions_with_a_code_and_a_cause() {
  CHECK(throws(DEMINE_ERROR_BAD_MINE_COUNT, "17 to 48", [] { Game(9, 9, 10, Rules::kata, 1); }));
  CHECK(throws(DEMINE_ERROR_OUT_OF_RANGE, "row 2", [] { Game::load("x.").step(2, 1); }));
  CHECK(throws(DEMINE_ERROR_BAD_BOARD, "NUL", [] { Game::load(std::string("x.\0..", 5)); }));
  CHECK(throws(DEMINE_ERROR_IMPOSSIBLE, "1 2", [] { Analysis(".3.", 2); }));
  CHECK(throws(DEMINE_ERROR_BAD_SIZE, "255",
               [] { demine::generate(60000, 60000, 1, Rules::classic, 1, {1, 1}); }));
}

static void a_copy_is_a_game_of_its_own_and_a_move_empties_the_source() {
  Game game = Game::load("x.");
  Game copy = game;
  CHECK(copy.step(1, 1) == Status::lost && game.status() == Status::playing);
  copy = game;
  const Game moved = std::move(game);
  CHECK(copy.status() == Status::playing && moved.render() == "..\n");
  CHECK(throws(DEMINE_ERROR_NULL, "game", [&] { game.status(); }));
}

static void a_value_that_an_analysis_lacks_is_nullopt() {
  const Analysis toss(".1.", 1);
  CHECK(toss.rows() == 1 && toss.cols() == 3 && toss.is_exact() && toss.layouts_log10() > 0.3);
  CHECK(is_near(*toss.probability(1, 1), 0.5) && !toss.probability(1, 2));
  CHECK(toss.probabilities()->size() == 3 && toss.best()->col != 2);
  CHECK(is_near(*toss.safety(), 0.5) && is_near(*toss.win_chance(), 0.5));

  const Analysis lists(".F./121", std::nullopt);
  CHECK((lists.safe() == Cells{{1, 2}} && lists.wrong_flags() == lists.safe()));
  CHECK(lists.certain_mines().size() == 2 && !lists.best() && !lists.probability(1, 1));
  CHECK(!lists.probabilities() && !lists.layouts_log10() && !lists.safety() && !lists.win_chance());
}

static void there_is_no_best_move_where_only_mines_are_left() {
  CHECK(!Game::load("xx").best_move());
}

static void options_reach_the_analysis() {
  Game game = Game::load("x..", Rules::classic);
  game.step(1, 2);
  game.flag(1, 1);
  CHECK(game.analyze().safe().empty() && !game.analyze(Options().best_step(false)).best());
  CHECK(game.analyze(Options().trust_flags(true).level(Level::max).budget(2)).safe().size() == 1);
  CHECK(!Analysis(".1.", 1, Options().rules(Rules::classic).endgame_layouts(0)).win_chance());
}

static void a_puzzle_has_the_difficulty_asked_for() {
  const auto chain = demine::Difficulty::chain;
  CHECK(demine::difficulty(demine::generate_puzzle(9, 9, 10, chain, 7, {2, 3}), {2, 3}) == chain);
}

static void the_player_clears_a_generated_noguess_board() {
  Game game = Game::load(demine::generate(16, 30, 99, Rules::noguess, 7, {4, 4}), Rules::classic);
  Player player(Level::fast);
  game.step(4, 4);
  const demine::Hint hint = player.hint(game);
  CHECK(hint.kind != demine::Hint::Kind::guess && !hint.reason.empty());
  CHECK(player.steps(game).front() == game.best_move(Level::fast));
  CHECK(player.play_out(game) == Status::won);
}

static void a_hint_has_its_three_members_and_the_player_has_its_proof() {
  Game game = Game::load("..x.", Rules::classic);
  Player player;
  CHECK(throws(DEMINE_ERROR_UNAVAILABLE, "no hint", [&] { player.proof(); }));
  game.step(1, 1);
  const auto [kind, cell, reason] = player.hint(game);
  CHECK(kind == demine::Hint::Kind::safe && reason.find("total") != std::string::npos);
  const std::vector<demine::Deduction> proof = player.proof();
  CHECK(proof.size() == 2 && !proof[0].total && proof[0].safe.empty());
  CHECK((proof[0].clues == Cells{{1, 2}} && proof[0].mines == Cells{{1, 3}}));
  CHECK(proof[1].total && proof[1].clues.empty() && proof[1].safe == Cells{cell});
}

static void a_long_list_of_steps_comes_whole() {
  CHECK(Player().steps("1" + std::string(200, '.'), 1, Rules::classic).size() == 199);
}

static void a_game_is_dealt_again() {
  Game game(9, 10, 10, Rules::modern, 1);
  game.step(1, 1);
  game.redeal(2);
  CHECK(game.seed() == 2u && game.rows() == 9 && game.cols() == 10);
  CHECK(game.cell(1, 1) == DEMINE_CELL_HIDDEN);
}

static void candidates_and_reviews_come_as_values() {
  const Analysis analysis(".1.1...", 2, Options().candidates(2));
  const auto candidates = analysis.candidates();
  CHECK(candidates.size() == 2 && candidates[0].cell == analysis.best());
  CHECK(candidates[0].win_estimate.is_exact);
  CHECK(candidates[0].win_estimate.value == analysis.win_estimate());

  Game game = Game::load("..x./....", Rules::classic);
  game.step(1, 1);
  game.step(2, 3);
  const demine::Review review = game.review();
  CHECK(review.steps.size() == 2 && !review.luck);
  const demine::ReviewedStep &guess = review.steps[1];
  CHECK(guess.verdict == demine::Verdict::needless_guess && guess.better == (Cell{2, 4}));
  CHECK(!guess.is_chord && is_near(guess.risk->value, 0.5) && guess.cost->is_exact);
  CHECK(!game.review(0).steps[1].verdict);
  CHECK(guess.proof.back().total && guess.reason.find("total") != std::string::npos);
  CHECK(review.mistakes.empty() && !review.loss);

  Game lost = Game::load("..x.", Rules::classic);
  lost.step(1, 1);
  lost.step(1, 3);
  CHECK(lost.review().mistakes.at(0) == 1 && lost.review().loss == demine::Loss::avoidable);
  CHECK(Analysis(".1.", 1, Options().time_limit(std::chrono::minutes(1))).win_estimate() == 0.5);
}

static void what_c_would_take_on_trust_is_checked() {
  const demine::Position too_few{2, 2, {1, 9, 9}, 1}, without_total{1, 2, {1, 9}, std::nullopt};
  const std::string cut = Game::load("x.").save() + std::string(1, '\0') + "more";
  CHECK(throws(DEMINE_ERROR_BAD_BOARD, "rows * cols", [&] { Analysis{too_few}; }));
  CHECK(throws(DEMINE_ERROR_BAD_SAVE, "NUL", [&] { Game::restore(cut); }));
  CHECK(throws(DEMINE_ERROR_BAD_MINE_COUNT, "total",
               [&] { Player().steps(without_total, Rules::kata); }));
}

static void the_fewest_clicks_come_as_moves_that_win() {
  Game game = Game::load(".../.x./...", Rules::classic);
  CHECK(game.zini() == 5 && game.human_zini() == 6 && game.eight_way_zini() == 5);
  const demine::FewestClicks fewest = game.fewest_clicks();
  CHECK(fewest.is_exact && fewest.moves.size() == 5 && !game.fewest_clicks(0).is_exact);
  CHECK(game.play_moves(fewest.moves) == demine::Status::won);
}

static void a_position_is_played_on_or_is_a_part_of_a_board() {
  Game game = Game::from_position("F1.1...", 2, Rules::forgiving, 7);
  CHECK(game.step(1, 1) == demine::Status::playing && game.step(1, 5) != demine::Status::lost);
  game.reveal_mine(1, 3);
  CHECK(game.known_mines().size() == 1 && game.analyze().win_chance() == 1.0);
  const demine::Analysis part("1.", std::nullopt, demine::Options().cut("left").density(0.2));
  CHECK(part.certain_mines().empty() && is_near(*part.safety(), 0.5));
  CHECK(demine::Analysis("1F.", std::nullopt, demine::Options().mines_left(0)).safe().size() == 1);
}

static void a_hint_and_a_review_name_their_pattern() {
  Game game = Game::from_position("......./......./..121..", 5, Rules::classic, 1);
  demine::Player player;
  const demine::Cell cell = player.hint(game).cell;
  game.step(cell.row, cell.col);
  CHECK(player.pattern() == "1-2-1" && game.review().steps[0].pattern == "1-2-1");
  player.hint(Game::load("x.."));
  CHECK(!player.pattern());
}

int main() {
  a_hint_and_a_review_name_their_pattern();
  a_position_is_played_on_or_is_a_part_of_a_board();
  the_fewest_clicks_come_as_moves_that_win();
  what_c_would_take_on_trust_is_checked();
  candidates_and_reviews_come_as_values();
  a_game_is_played_and_read();
  errors_are_exceptions_with_a_code_and_a_cause();
  a_copy_is_a_game_of_its_own_and_a_move_empties_the_source();
  a_value_that_an_analysis_lacks_is_nullopt();
  there_is_no_best_move_where_only_mines_are_left();
  options_reach_the_analysis();
  a_puzzle_has_the_difficulty_asked_for();
  the_player_clears_a_generated_noguess_board();
  a_hint_has_its_three_members_and_the_player_has_its_proof();
  a_long_list_of_steps_comes_whole();
  a_game_is_dealt_again();
  CHECK(demine::version() == DEMINE_VERSION);
}
