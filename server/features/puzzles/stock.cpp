#include "server/features/puzzles/stock.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <span>
#include <string>

#include "server/base/embedded_file.hpp"
#include "server/features/puzzles/puzzle_id.hpp"

namespace qiguan::embedded {
std::span<const EmbeddedFile> puzzle_stock();
}

namespace qiguan::puzzles {
namespace {

std::vector<Puzzle> read_stock(std::string_view game) {
  std::string_view text =
      std::ranges::find(embedded::puzzle_stock(), std::string(game) + ".tsv", &EmbeddedFile::path)->content;
  std::vector<Puzzle> puzzles;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    puzzles.push_back(parse_puzzle(text.substr(0, end)));
    text.remove_prefix(end + 1);
  }
  return puzzles;
}

bool suits_a_day(const Puzzle& puzzle) {
  return puzzle.goal == Goal::mate && puzzle.length() >= 3 && puzzle.length() <= 5;
}

}  // namespace

const Stock& Stock::of(std::string_view game) {
  static const Stock kXiangqi("xiangqi");
  static const Stock kGomoku("gomoku");
  return game == "gomoku" ? kGomoku : kXiangqi;
}

Stock::Stock(std::string_view game) : puzzles_(read_stock(game)) {
  std::vector<std::int64_t> numbers(puzzles_.size());
  std::iota(numbers.begin(), numbers.end(), 1);
  std::ranges::copy_if(numbers, std::back_inserter(daily_),
                       [this](std::int64_t number) { return suits_a_day(at(number)); });
  std::ranges::stable_sort(numbers, {}, [this](std::int64_t number) { return at(number).rating; });
  constexpr std::size_t kSteps = kStages * kStageSize;
  for (std::size_t step = 0; step < kSteps; ++step) {
    path_[step / kStageSize][step % kStageSize] = numbers[step * numbers.size() / kSteps];
  }
}

const Puzzle& Stock::at(std::int64_t number) const {
  if (number < 1 || number > size()) throw no_such_puzzle();
  return puzzles_[number - 1];
}

std::int64_t Stock::of_the_day(const std::tm& date) const {
  // A prime above any count, so that all come up before one does again, and neighbours from one game days
  // apart.
  constexpr std::int64_t kStride = 104'729;
  const std::chrono::sys_days day = std::chrono::year(date.tm_year + 1900) / (date.tm_mon + 1) / date.tm_mday;
  return daily_[day.time_since_epoch().count() * kStride % std::ssize(daily_)];
}

}  // namespace qiguan::puzzles
