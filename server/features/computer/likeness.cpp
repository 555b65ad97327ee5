#include "server/features/computer/likeness.hpp"

#include <algorithm>
#include <cctype>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "common/game/text.hpp"
#include "server/rooms/copyable_game.hpp"

namespace qiguan::computer {
namespace {

constexpr std::size_t kSharedOpeningPlies = 10;
constexpr int kNearPoints = 6;

// A character for each point, row by row.
struct Placement {
  std::string points;
  std::size_t rows = 1;
};

Placement placement_in(std::string_view fen) {
  Placement placement;
  std::size_t empty = 0;
  for (const char letter : fen.substr(0, fen.find(' '))) {
    if (game::is_digit(letter)) {
      empty = 10 * empty + static_cast<std::size_t>(letter - '0');
      continue;
    }
    placement.points.append(std::exchange(empty, 0), '.');
    if (letter == '/') {
      ++placement.rows;
    } else {
      placement.points += letter;
    }
  }
  placement.points.append(empty, '.');
  return placement;
}

// Under each symmetry of the board. Turning an oblong one over also swaps the colours, which case tells.
std::vector<std::string> images_of(const Placement& placement) {
  const std::size_t rows = placement.rows;
  const std::size_t columns = placement.points.size() / rows;
  std::vector<std::string> images(rows == columns ? 8 : 4);
  for (std::size_t symmetry = 0; symmetry < images.size(); ++symmetry) {
    for (std::size_t point = 0; point < placement.points.size(); ++point) {
      std::size_t row = symmetry & 1U ? rows - 1 - point / columns : point / columns;
      std::size_t column = symmetry & 2U ? columns - 1 - point % columns : point % columns;
      if (symmetry & 4U) std::swap(row, column);
      const auto letter = static_cast<unsigned char>(placement.points[row * columns + column]);
      const bool swaps = rows != columns && symmetry & 1U && std::isalpha(letter);
      images[symmetry] += static_cast<char>(swaps ? letter ^ ('a' ^ 'A') : letter);
    }
  }
  return images;
}

bool is_near(const std::string& one, const std::string& other, int most_points) {
  return one.size() == other.size() && std::inner_product(one.begin(), one.end(), other.begin(), 0,
                                                          std::plus(), std::not_equal_to()) <= most_points;
}

// As far as its moves are legal.
std::vector<std::string> placements_along(const bots::Situation& situation) {
  const Terms terms{.game = situation.game,
                    .rule = situation.rule,
                    .start_fen = situation.start,
                    .opening = situation.opening};
  std::vector<std::string> placements;
  try {
    rooms::CopyableGame game(terms);
    placements.push_back(placement_in(game->fen()).points);
    for (const std::string& move : situation.moves) {
      if (game->objection_to_recorded(move)) break;
      game->play(move);
      placements.push_back(placement_in(game->fen()).points);
    }
  } catch (const std::invalid_argument&) {
    // A position or rule of a record, which no battle can have.
  }
  return placements;
}

}  // namespace

bool bears_on(const bots::Situation& situation, std::span<const LivePosition> battles) {
  const std::vector<std::string> line = placements_along(situation);
  for (const auto& [fen, plies] : battles) {
    if (plies == 0) continue;  // the start is everyone's
    const bool in_opening = plies < kSharedOpeningPlies;
    const std::size_t compared = in_opening ? std::min<std::size_t>(line.size(), 2) : line.size();
    for (const std::string& image : images_of(placement_in(fen))) {
      const auto is_like = [&](const std::string& points) {
        return is_near(points, image, in_opening ? 0 : kNearPoints);
      };
      if (std::ranges::any_of(std::span(line).last(compared), is_like)) return true;
    }
  }
  return false;
}

}  // namespace qiguan::computer
