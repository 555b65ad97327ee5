// Checks the xiangqi moves given as arguments, adds the computer's answer, and prints the game as PGN.
#include <iostream>

#include <qiguan/common/bots/bots.hpp>
#include <qiguan/common/catalog.hpp>
#include <qiguan/common/records/write.hpp>

int main(int argc, char** argv) {
  using namespace qiguan;
  std::vector<std::string> moves(argv + 1, argv + argc);

  const game::Kind& xiangqi = *game::kind_named("xiangqi");
  const auto game = xiangqi.start(xiangqi.rules.front(), xiangqi.standard_fen);
  for (const std::string& move : moves) {
    if (const auto objection = game->objection(move)) {
      std::cerr << move << ": " << objection->message << '\n';
      return 1;
    }
    game->play(move);
  }

  const auto analysis = bots::Analyst().analyse({.game = "xiangqi", .moves = moves}, {.depth = 4});
  if (!analysis.line.empty()) moves.push_back(analysis.line.front());

  records::Record record;
  record.game = records::kXiangqi;
  records::NodeId last = records::kRoot;
  for (const std::string& move : moves) last = record.add_move(last, move);
  std::cout << records::write(record, records::Format::pgn);
}
