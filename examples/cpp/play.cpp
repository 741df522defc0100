// A game loop in C++: a beginner's board that needs no guess, played from standard input.
//
//     cmake -B build && cmake --build build
//     build/play [SEED]

#include <cstdlib>
#include <demine.hpp>
#include <iostream>
#include <random>
#include <sstream>
#include <string>

namespace {

// Lets the built-in player make one move, and say why.
demine::Status play_hint(demine::Player &player, demine::Game &game) {
  const demine::Hint hint = player.hint(game);
  const auto [row, col] = hint.cell;
  const bool is_mine = hint.kind == demine::Hint::Kind::mine;
  std::cout << (is_mine ? "flag " : "step ") << row << ' ' << col << "  # " << hint.reason << '\n';
  if (is_mine) return game.flag(row, col);
  game.unflag(row, col);
  return game.step(row, col);
}

demine::Status obey(const std::string &line, demine::Player &player, demine::Game &game) {
  std::istringstream words(line);
  std::string verb;
  std::uint32_t row = 0, col = 0;
  if (words >> verb >> row >> col) {
    if (verb == "step") return game.step(row, col);
    if (verb == "flag") return game.flag(row, col);
    if (verb == "unflag") return game.unflag(row, col);
    if (verb == "chord") return game.chord(row, col);
  }
  if (verb == "auto") return play_hint(player, game);
  std::cout << "type step, flag, unflag or chord with ROW COL, "
               "or auto to have a move made for you\n";
  return game.status();
}

}  // namespace

int main(int argc, char **argv) {
  const char *const status_names[] = {"playing", "won", "lost"};
  const std::uint64_t seed =
      argc > 1 ? std::strtoull(argv[1], nullptr, 10) : std::random_device()();
  demine::Game game(9, 9, 10, demine::Rules::noguess, seed);
  demine::Player player;

  std::cout << game.render() << '\n';
  std::string line;
  while (game.status() == demine::Status::playing && std::getline(std::cin, line)) {
    try {
      obey(line, player, game);
      std::cout << game.render() << '\n';
    } catch (const demine::Error &error) {
      std::cout << error.what() << '\n';
    }
  }
  std::cout << status_names[static_cast<int>(game.status())] << '\n';
}
