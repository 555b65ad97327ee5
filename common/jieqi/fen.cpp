#include "common/jieqi/fen.hpp"

#include <algorithm>
#include <vector>

#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/iccs.hpp"

namespace qiguan::jieqi {
namespace {

using xiangqi::kBlack;
using xiangqi::kGeneral;
using xiangqi::kRed;

// Gives each piece's letter and point, in the board of a FEN that is known to be well-formed.
template <class Visit>
void for_each_letter(std::string& fen, Visit visit) {
  int file = 0;
  int rank = xiangqi::kRanks - 1;
  for (char& letter : fen) {
    if (letter == ' ') return;
    if (letter == '/') {
      file = 0;
      --rank;
    } else if (game::is_digit(letter)) {
      file += letter - '0';
    } else {
      visit(letter, xiangqi::square_at(file++, rank));
    }
  }
}

// Makes each covered piece the one that starts on its point, and gives those points.
std::vector<Square> place_covered(std::string rows, xiangqi::Setup& setup) {
  static const xiangqi::Setup standard = xiangqi::parse_setup(xiangqi::kStandardFen);
  std::vector<Square> covered;
  for_each_letter(rows, [&](char letter, Square square) {
    if (game::to_lower(letter) != 'x') return;
    const Piece usual = standard.board[square];
    if (!usual.belongs_to(setup.board[square].side()) || usual.kind() == kGeneral) {
      throw game::BadPosition("covered_misplaced", "The covered piece on " + xiangqi::square_name(square) +
                                                       " is on none of its side's starting points.");
    }
    setup.board[square] = usual;
    covered.push_back(square);
  });
  return covered;
}

Pool parse_pool(std::string_view field) {
  Pool pool;
  for (; !field.empty(); field.remove_prefix(2)) {
    const Piece piece = piece_lettered(field[0]);
    if (!piece || field.size() < 2 || !game::is_digit(field[1])) {
      throw game::BadPosition("bad_pool",
                              "The FEN's unseen pieces must be letters with counts, such as R2A1p5.");
    }
    pool[piece] += field[1] - '0';
  }
  return pool;
}

void check_general(const xiangqi::Setup& setup, Side side) {
  const std::string owner(name_of(side));
  const Piece general(side, kGeneral);
  const auto count = std::ranges::count(setup.board, general);
  if (count == 0) throw game::BadPosition("general_missing", owner + " has no general.");
  if (count > 1) throw game::BadPosition("too_many_pieces", owner + " has more than one general.");
  const auto square = static_cast<Square>(std::ranges::find(setup.board, general) - setup.board.begin());
  if (!xiangqi::in_palace(side, square))
    throw game::BadPosition("general_misplaced", owner + "'s general is outside the palace.");
}

// Checks a side's pieces against the set, after filling a pool that the FEN did not state.
void settle_pool(const xiangqi::Setup& setup, const std::vector<Square>& covered, Side side, bool stated,
                 Pool& pool) {
  const std::string owner(name_of(side));
  const auto hidden =
      std::ranges::count_if(covered, [&](Square square) { return setup.board[square].belongs_to(side); });
  for (const PieceKind kind : kCoveredKinds) {
    const Piece piece(side, kind);
    const auto shown =
        std::ranges::count(setup.board, piece) -
        std::ranges::count_if(covered, [&](Square square) { return setup.board[square] == piece; });
    const int left = full_count(kind) - static_cast<int>(shown);
    if (!stated && hidden > 0) pool[piece] = std::max(left, 0);
    if (pool[piece] <= left) continue;
    throw game::BadPosition("too_many_pieces", owner + " has more than " + std::to_string(full_count(kind)) +
                                                   ' ' + std::string(name_of(kind)) + "s, seen and unseen.");
  }
  if (hidden > pool.total(side))
    throw game::BadPosition("bad_pool", owner + " has more covered pieces than unseen ones.");
}

}  // namespace

Position parse_fen(std::string_view text) {
  const std::string rows(game::take_field(text));
  const std::string side(game::take_field(text));
  std::string_view after_pool = text;
  const std::string_view field = game::take_field(after_pool);
  const bool has_pool = !field.empty() && field != "-" && !game::is_digit(field.front());
  Pool pool = has_pool ? parse_pool(field) : Pool();

  // The rest is xiangqi's, once pawns stand in for the covered pieces.
  std::string plain = rows;
  std::ranges::replace(plain, 'X', 'P');
  std::ranges::replace(plain, 'x', 'p');
  xiangqi::Setup setup = xiangqi::parse_setup(plain + ' ' + side + std::string(has_pool ? after_pool : text));
  const std::vector<Square> covered = place_covered(rows, setup);
  for (const Side owner : {kRed, kBlack}) {
    check_general(setup, owner);
    settle_pool(setup, covered, owner, has_pool, pool);
  }
  return {Board(setup, covered), Unseen(pool)};
}

std::string to_fen(const Board& board, const Unseen& unseen) {
  std::string fen = xiangqi::to_fen(board);
  for_each_letter(fen, [&](char& letter, Square square) {
    if (is_covered(board, square)) letter = game::is_upper(letter) ? 'X' : 'x';
  });
  std::string pool;
  for (const Side side : {kRed, kBlack}) {
    for (const PieceKind kind : kCoveredKinds)
      pool += {letter_of(Piece(side, kind)), static_cast<char>('0' + unseen.by_all[Piece(side, kind)])};
  }
  constexpr std::string_view kDashes = "- -";
  return fen.replace(fen.find(kDashes), kDashes.size(), pool);
}

}  // namespace qiguan::jieqi
