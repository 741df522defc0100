// A game loop in C++, with lives, undo, saving and hints: a beginner's board that needs no guess,
// played from standard input.
//
//     cmake -B build && cmake --build build
//     build/play [SEED]

#include <algorithm>
#include <cstdlib>
#include <demine.hpp>
#include <iostream>
#include <random>
#include <sstream>
#include <string>

namespace {

constexpr std::size_t lives = 3;

// Has each mine that was hit cost a life. While one is left, the move is taken back and its mines are
// flagged. They are revealed too, so that hints can reason from them.
void lose_lives(demine::Game &game) {
  for (std::uint32_t row = 1; row <= game.rows(); ++row) {
    for (std::uint32_t col = 1; col <= game.cols(); ++col) {
      if (game.cell(row, col) == DEMINE_CELL_EXPLODED) game.reveal_mine(row, col);
    }
  }
  const std::vector<demine::Cell> lost = game.known_mines();
  if (lost.size() >= lives) return;
  game.undo();
  for (const auto [row, col] : lost) game.flag(row, col);
  std::cout << "that was a mine; lives left: " << lives - lost.size() << '\n';
}

void show(demine::Game &game) {
  if (game.status() == demine::Status::lost) lose_lives(game);
  std::cout << game.render() << '\n';
  if (game.status() == demine::Status::lost) std::cout << "that was the last life; undo or restart\n";
}

// Draws the board with the clues of the player's latest hint as [1], and the hinted cell as (.).
void highlight(const demine::Player &player, const demine::Game &game, demine::Cell hinted) {
  std::vector<demine::Cell> clues;
  for (const demine::Deduction &deduction : player.proof()) {
    clues.insert(clues.end(), deduction.clues.begin(), deduction.clues.end());
  }
  std::istringstream board(game.render());
  for (std::uint32_t row = 1; row <= game.rows(); ++row) {
    for (std::uint32_t col = 1; col <= game.cols(); ++col) {
      const demine::Cell cell{row, col};
      const bool is_clue = std::find(clues.begin(), clues.end(), cell) != clues.end();
      const char *pair = cell == hinted ? "()" : is_clue ? "[]" : "  ";
      char symbol = 0;
      board >> symbol;
      std::cout << pair[0] << symbol << pair[1];
    }
    std::cout << '\n';
  }
}

// Says which move the built-in player would make and why, and then makes it or highlights it.
void hint(demine::Player &player, demine::Game &game, bool is_played) {
  const auto [kind, cell, reason] = player.hint(game);
  const auto [row, col] = cell;
  const bool is_mine = kind == demine::Hint::Kind::mine;
  std::cout << (is_mine ? "flag " : "step ") << row << ' ' << col << "  # " << reason << '\n';
  if (!is_played) return highlight(player, game, cell);
  if (game.cell(row, col) == DEMINE_CELL_FLAG) game.unflag(row, col);
  is_mine ? game.flag(row, col) : game.step(row, col);
  show(game);
}

// Returns whether `verb` is a command that changes the game.
bool change(demine::Game &game, const std::string &verb, const std::string &rest) {
  std::uint32_t row = 0, col = 0;
  const bool has_cell = static_cast<bool>(std::istringstream(rest) >> row >> col);
  if (verb == "step" && has_cell) game.step(row, col);
  else if (verb == "flag" && has_cell) game.flag(row, col);
  else if (verb == "unflag" && has_cell) game.unflag(row, col);
  else if (verb == "chord" && has_cell) game.chord(row, col);
  else if (verb == "undo") game.undo();
  else if (verb == "redo") game.redo();
  else if (verb == "restart") game.restart();
  else if (verb == "restore") game = demine::Game::restore(rest);
  else return false;
  return true;
}

void obey(const std::string &line, demine::Player &player, demine::Game &game) {
  std::istringstream words(line);
  std::string verb, rest;
  std::getline(words >> verb, rest);
  if (change(game, verb, rest)) {
    show(game);
  } else if (verb == "hint" || verb == "auto") {
    hint(player, game, verb == "auto");
  } else if (verb == "save") {
    std::cout << "restore " << game.save() << '\n';
  } else {
    std::cout << "type step, flag, unflag or chord with ROW COL, "
                 "or undo, redo, restart, hint, auto or save\n";
  }
}

}  // namespace

int main(int argc, char **argv) {
  const char *const status_names[] = {"playing", "won", "lost"};
  const std::uint64_t seed =
      argc > 1 ? std::strtoull(argv[1], nullptr, 10) : std::random_device()();
  demine::Game game(9, 9, 10, demine::Rules::noguess, seed);
  demine::Player player;

  show(game);
  std::string line;
  while (game.status() != demine::Status::won && std::getline(std::cin, line)) {
    try {
      obey(line, player, game);
    } catch (const demine::Error &error) {
      std::cout << error.what() << '\n';
    }
  }
  if (game.start()) {
    std::cout << "3BV " << game.bbbv_solved() << " of " << game.bbbv() << " in " << game.clicks()
              << " clicks\n";
  }
  std::cout << status_names[static_cast<int>(game.status())] << '\n';
}
