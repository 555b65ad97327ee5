// Writes a PGN file of seeded random games, then converts it to JSON as `qiguan convert` does.
// Usage: records_bench [GAMES [iconv encoding]]

#include <sys/resource.h>

#include <cstdio>
#include <ctime>
#include <iostream>
#include <random>
#include <stdexcept>
#include <string>

#include "common/records/read.hpp"
#include "common/records/write.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/movegen.hpp"
#include "tests/common/text/encoded.hpp"

namespace {

using namespace qiguan;

// Tournament games last about 80 to 100 plies.
records::Record random_game(std::size_t number, std::mt19937& random) {
  records::Record record;
  record.game = records::kXiangqi;
  record.set_tag("Event", "全国象棋个人赛");
  record.set_tag("Site", "广州");
  record.set_tag("Date", "2020.01.02");
  record.set_tag("Round", std::to_string(number));
  record.set_player(0, "红方棋手");
  record.set_player(1, "黑方棋手");
  record.set_tag("Result", "1/2-1/2");
  xiangqi::Position position = xiangqi::parse_fen(xiangqi::kStandardFen);
  records::NodeId node = records::kRoot;
  for (auto plies = 50 + random() % 91; plies > 0; --plies) {
    const xiangqi::MoveList moves = xiangqi::legal_moves(position);
    if (moves.empty()) break;
    const xiangqi::Move move = moves[random() % moves.size()];
    position.play(move);
    node = record.add_move(node, xiangqi::to_iccs(move));
  }
  return record;
}

// Returns the number of plies.
std::size_t generate(std::FILE* file, std::size_t games, const char* encoding) {
  std::mt19937 random(1);
  records::FileWriter writer(records::Format::pgn);
  std::size_t plies = 0;
  for (std::size_t number = 1; number <= games; ++number) {
    const records::Record record = random_game(number, random);
    const std::string bytes = testing::encoded(writer.add(record), encoding);
    std::fwrite(bytes.data(), 1, bytes.size(), file);
    plies += record.move_count();
  }
  return plies;
}

// Returns the number of plies, and stops at a broken game.
std::size_t convert(std::FILE* file) {
  records::Reader reader(
      [file](std::span<char> buffer) { return std::fread(buffer.data(), 1, buffer.size(), file); });
  records::FileWriter writer(records::Format::json);
  std::size_t plies = 0;
  while (const std::optional<records::Entry> entry = reader.next()) {
    if (const auto* broken = std::get_if<records::Broken>(&*entry)) throw std::runtime_error(broken->message);
    writer.add(std::get<records::Record>(*entry));
    plies += std::get<records::Record>(*entry).move_count();
  }
  return plies;
}

void run(std::size_t games, const char* encoding) {
  std::FILE* file = std::tmpfile();
  if (file == nullptr) throw std::runtime_error("cannot make a temporary file");
  const std::size_t plies = generate(file, games, encoding);
  const double megabytes = static_cast<double>(std::ftell(file)) / 1e6;
  std::rewind(file);

  const std::clock_t start = std::clock();
  if (convert(file) != plies) throw std::runtime_error("the moves read are not the moves written");
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("%zu games, %zu plies, %.1f MB of %s: %.2f s of CPU, %.0f games/s, peak memory %.1f MiB\n",
              games, plies, megabytes, encoding, seconds, static_cast<double>(games) / seconds,
              static_cast<double>(usage.ru_maxrss) / 1024);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    run(argc > 1 ? std::stoul(argv[1]) : 50'000, argc > 2 ? argv[2] : "UTF-8");
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
