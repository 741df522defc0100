// Takes moves back, saves, and uses files and positions through the C++ wrapper of release 1.1.0.
#include <demine.hpp>
#include <iostream>

int main() {
  using Kind = demine::Move::Kind;
  demine::Reader reader("x../.../..x start=2,2\nx./..\n");
  demine::Game game = *reader.next(demine::Rules::classic);
  std::cout << reader.next()->cols() << ' ' << reader.next().has_value() << '\n';
  std::cout << game.start()->row << ' ' << game.write_board("mbf").size() << '\n';
  std::cout << demine::Reader(game.write_board("mbf"), "mbf").next()->solution();

  game.play_moves({{Kind::flag, {1, 1}}, {Kind::flag, {1, 2}}, {Kind::unflag, {1, 2}},
                   {Kind::step, {1, 2}}, {Kind::chord, {1, 2}}});
  game.undo();
  demine::Game again = demine::Game::restore(game.save());
  std::cout << again.can_undo() << again.can_redo() << '\n' << again.render();
  again.redo();
  std::cout << again.bbbv_solved() << ' ' << again.clicks() << ' ' << again.undos() << '\n';
  again.restart();
  std::cout << demine::write_position(again.position());
  try {
    again.undo();
  } catch (const demine::Error &error) {
    std::cout << error.code() << '\n';
  }

  const demine::Position position = demine::read_position("3x2x2\nHHF\n121\n");
  std::cout << position.rows << ' ' << position.cols << ' ' << position.cells.size() << ' '
            << *position.mines << '\n';
  demine::Player player;
  player.set_time_limit(std::chrono::minutes(1));
  std::cout << player.steps(position, demine::Rules::classic)[0].col << ' '
            << demine::Analysis(position).certain_mines().size() << '\n';
  player.set_time_limit(std::nullopt);
}
