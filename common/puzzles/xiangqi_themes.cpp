#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <string_view>
#include <vector>

#include "common/puzzles/themes.hpp"
#include "common/puzzles/xiangqi_tactics.hpp"
#include "common/xiangqi/check.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/geometry.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/legality.hpp"
#include "common/xiangqi/movegen.hpp"

namespace qiguan::xiangqi {
namespace {

constexpr int kCentreFile = kFiles / 2;

// A point as the defender sees it, the same on either wing.
struct Post {
  int files_off_centre;
  int rank;

  bool operator==(const Post&) const = default;
};

Post post_of(Side defender, Square square) {
  return {std::abs(file_of(square) - kCentreFile), own_rank(defender, square)};
}

int steps_between(Square a, Square b) {
  return std::abs(file_of(a) - file_of(b)) + std::abs(rank_of(a) - rank_of(b));
}

// The pieces strictly between two points of one rank or file.
std::vector<Square> pieces_between(const Position& position, Square from, Square to) {
  const int step = (to - from) / steps_between(from, to);
  std::vector<Square> found;
  for (int square = from + step; square != to; square += step) {
    if (position.at(square)) found.push_back(square);
  }
  return found;
}

// The last position of a line that checkmates. Each test is one classic pattern.
class Checkmate {
 public:
  explicit Checkmate(const Position& position)
      : position_(position),
        defender_(position.turn()),
        general_(position.general(defender_)),
        checker_(checker(position, defender_)) {}

  bool cannon_behind_horse() const {
    return screened_by({opponent(defender_), kHorse}) && steps_between(screen(), general_) == 2;
  }
  bool double_cannons() const { return screened_by({opponent(defender_), kCannon}); }
  bool smothered_palace() const {
    return screened_by({defender_, kAdvisor}) && std::ranges::all_of(exits(), [this](Square exit) {
             return position_.at(exit).belongs_to(defender_) ||
                    steps_between(exit, checker_) > steps_between(general_, checker_);
           });
  }
  bool iron_bolt() const {
    return at_close_quarters() && post(general_) == Post{0, 0} && post(checker_) == Post{1, 0} &&
           has_central_cannon();
  }
  bool heaven_and_earth_cannons() const {
    return at_close_quarters() && post(general_).rank == 0 && has_central_cannon() &&
           has(kCannon, [this](Square cannon) { return post(cannon).rank == 0; });
  }
  bool angler_horse() const { return by(kChariot) && has_guarding_horse({2, 2}); }
  bool flanking_tiger() const { return by(kChariot) && has_guarding_horse({2, 3}); }
  bool double_chariots() const {
    return by(kChariot) &&
           has(kChariot, [this](Square other) { return other != checker_ && guards_exit(other); });
  }
  bool two_pawns() const {
    return by(kPawn) &&
           has(kPawn, [this](Square other) { return other != checker_ && in_palace(defender_, other); });
  }
  bool facing_generals() const {
    return std::ranges::any_of(exits(), [this](Square exit) {
      return fault_of(position_, {general_, exit}) == Fault::facing_generals;
    });
  }

 private:
  Post post(Square square) const { return post_of(defender_, square); }
  bool by(PieceKind kind) const { return position_.at(checker_).kind() == kind; }
  bool at_close_quarters() const { return by(kChariot) || by(kPawn); }
  Square screen() const { return pieces_between(position_, checker_, general_).front(); }
  bool screened_by(Piece piece) const { return by(kCannon) && position_.at(screen()) == piece; }

  bool has(PieceKind kind, const std::function<bool(Square)>& test) const {
    const PieceId first = first_id(opponent(defender_), kind);
    for (PieceId id = first; id < first + full_count(kind); ++id) {
      if (position_.square_of(id) != kNowhere && test(position_.square_of(id))) return true;
    }
    return false;
  }

  // The points of the palace next to the general.
  std::vector<Square> exits() const {
    std::vector<Square> found;
    for (const Square square : kSquares) {
      if (in_palace(defender_, square) && steps_between(square, general_) == 1) found.push_back(square);
    }
    return found;
  }

  bool guards_exit(Square guard) const {
    return std::ranges::any_of(exits(), [&](Square exit) {
      return !position_.at(exit).belongs_to(defender_) && checker_after(position_, {general_, exit}) == guard;
    });
  }

  bool has_guarding_horse(Post wanted) const {
    return has(kHorse, [&](Square horse) { return post(horse) == wanted && guards_exit(horse); });
  }

  // One that pins two pieces to the general.
  bool has_central_cannon() const {
    return has(kCannon, [this](Square cannon) {
      return file_of(cannon) == kCentreFile && file_of(general_) == kCentreFile &&
             pieces_between(position_, cannon, general_).size() == 2;
    });
  }

  const Position& position_;
  Side defender_;
  Square general_;
  Square checker_;
};

struct Pattern {
  std::string_view name;
  bool (Checkmate::*applies)() const;
};

constexpr std::array<Pattern, 10> kPatterns = {{
    {"cannon_behind_horse", &Checkmate::cannon_behind_horse},
    {"double_cannons", &Checkmate::double_cannons},
    {"smothered_palace", &Checkmate::smothered_palace},
    {"iron_bolt", &Checkmate::iron_bolt},
    {"heaven_and_earth_cannons", &Checkmate::heaven_and_earth_cannons},
    {"angler_horse", &Checkmate::angler_horse},
    {"flanking_tiger", &Checkmate::flanking_tiger},
    {"double_chariots", &Checkmate::double_chariots},
    {"two_pawns", &Checkmate::two_pawns},
    {"facing_generals", &Checkmate::facing_generals},
}};

// The name of a mating attack that the move just played belongs to, or nothing.
std::string_view attack_named(const Position& position, const Undo& played) {
  const Side defender = position.turn();
  const Square to = played.move.to;
  const Post post = post_of(defender, to);
  if (position.at(to).kind() == kChariot && played.captured == Piece(defender, kAdvisor) &&
      post == Post{0, 1}) {
    const bool offered = position.square_of(first_id(defender, kAdvisor)) != kNowhere ||
                         position.square_of(first_id(defender, kAdvisor) + 1) != kNowhere;
    return offered ? "throat_cut" : "";
  }
  if (position.at(to).kind() != kHorse || checker(position, defender) != to) return {};
  if (post == Post{2, 1}) return "elbow_horse";
  return post == Post{1, 2} && post_of(defender, position.general(defender)) == Post{0, 0} ? "corner_horse"
                                                                                           : "";
}

// The name of the way in which the move just played sets about winning material, or nothing.
std::string_view tactic_named(const Position& position, const Undo& played) {
  const Square to = played.move.to;
  if (const Square from = checker(position, position.turn()); from != kNowhere) {
    return from == to ? "check_and_capture" : "discovered_check";
  }
  const auto targets = std::ranges::count_if(kSquares, [&](Square target) {
    return position.at(target).belongs_to(position.turn()) &&
           puzzles::value_of(position.at(target)) >= puzzles::kMaterialGain &&
           is_legal_for_owner(position, {to, target});
  });
  return targets > 1 ? "fork" : "";
}

}  // namespace
}  // namespace qiguan::xiangqi

namespace qiguan::puzzles {

Traits xiangqi_traits(const Puzzle& puzzle) {
  xiangqi::Position position = xiangqi::parse_fen(puzzle.fen);
  Traits traits;
  const auto note = [&traits](std::string_view theme) {
    if (!theme.empty() && std::ranges::count(traits.themes, theme) == 0) traits.themes.emplace_back(theme);
  };
  for (const xiangqi::Move move : legal_moves(position)) traits.choices += is_check(position, move);

  xiangqi::Undo attack{};
  for (std::size_t ply = 0; ply < puzzle.line.size(); ++ply) {
    const xiangqi::Undo played = position.play(xiangqi::parse_iccs(puzzle.line[ply]).value());
    if (ply % 2 == 1) {
      traits.sacrifices += played.move.to == attack.move.to &&
                           value_of(played.captured) - value_of(attack.captured) >= kMaterialGain;
      continue;
    }
    attack = played;
    const bool last = ply + 1 == puzzle.line.size();
    traits.quiet_moves += !last && !in_check(position);
    if (puzzle.goal == Goal::mate) note(xiangqi::attack_named(position, played));
    if (puzzle.goal == Goal::material && ply + 3 == puzzle.line.size())
      note(xiangqi::tactic_named(position, played));
  }

  if (in_check(position) && legal_moves(position).empty()) {
    const xiangqi::Checkmate mate(position);
    for (const auto& [name, applies] : xiangqi::kPatterns) {
      if ((mate.*applies)()) note(name);
    }
  }
  if (traits.sacrifices > 0) note("sacrifice");
  if (traits.quiet_moves > 0 && puzzle.goal == Goal::mate) note("quiet_move");
  return traits;
}

}  // namespace qiguan::puzzles
