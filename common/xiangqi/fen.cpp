#include "common/xiangqi/fen.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <optional>

#include "common/game/game.hpp"
#include "common/game/text.hpp"

namespace qiguan::xiangqi {
namespace {

constexpr int kLargestCounter = 999'999;

void parse_rank(std::string_view text, int rank, Setup& setup) {
  const auto refuse = [rank](const std::string& cause) {
    return game::BadPosition("bad_board",
                             "Row " + std::to_string(kRanks - rank) + " of the FEN " + cause + ".");
  };
  int file = 0;
  for (const char c : text) {
    const bool is_gap = c >= '1' && c <= '9';
    const std::optional<PieceKind> kind = kind_lettered(game::to_lower(c));
    if (!is_gap && !kind) throw refuse("holds " + game::describe_character(c) + ", which is no piece");
    const int next = file + (is_gap ? c - '0' : 1);
    if (next > kFiles) throw refuse("has more than 9 points");
    if (kind) setup.board[square_at(file, rank)] = Piece(game::is_upper(c) ? kRed : kBlack, *kind);
    file = next;
  }
  if (file < kFiles) throw refuse("has only " + std::to_string(file) + " of its 9 points");
}

void parse_board(std::string_view text, Setup& setup) {
  const auto rows = text.empty() ? 0 : std::ranges::count(text, '/') + 1;
  if (rows != kRanks) {
    throw game::BadPosition("bad_board",
                            "A FEN has 10 rows separated by '/', but this has " + std::to_string(rows) + ".");
  }
  for (int rank = kRanks - 1; rank >= 0; --rank) {
    const std::string_view row = text.substr(0, text.find('/'));
    parse_rank(row, rank, setup);
    text.remove_prefix(std::min(row.size() + 1, text.size()));
  }
}

Side parse_side(std::string_view field) {
  if (field.empty()) return kRed;
  const char letter = field.size() == 1 ? game::to_lower(field[0]) : '?';
  if (letter == 'w' || letter == 'r') return kRed;
  if (letter == 'b') return kBlack;
  throw game::BadPosition("bad_side", "The side to move must be 'w' or 'r' for Red, or 'b' for Black.");
}

int parse_counter(std::string_view field, const char* name) {
  if (field.empty()) return 0;
  int value = 0;
  const char* const last = field.data() + field.size();
  const auto [stop, error] = std::from_chars(field.data(), last, value);
  if (!game::is_digit(field[0]) || error != std::errc() || stop != last || value > kLargestCounter) {
    throw game::BadPosition("bad_counters", std::string("The FEN's ") + name +
                                                " must be a whole number from 0 to " +
                                                std::to_string(kLargestCounter) + ".");
  }
  return value;
}

}  // namespace

Setup parse_setup(std::string_view text) {
  Setup setup;
  parse_board(game::take_field(text), setup);
  setup.turn = parse_side(game::take_field(text));
  std::string_view field = game::take_field(text);
  for (int dashes = 0; dashes < 2 && field == "-"; ++dashes) field = game::take_field(text);
  setup.quiet_plies = parse_counter(field, "count of plies without a capture");
  // Some programs number the first move 0.
  setup.move_number = std::max(1, parse_counter(game::take_field(text), "move number"));
  if (!game::take_field(text).empty()) {
    throw game::BadPosition("extra_text", "The FEN goes on after its move number.");
  }
  return setup;
}

Position parse_fen(std::string_view text) {
  return Position(parse_setup(text));
}

std::string to_fen(const Position& position) {
  constexpr std::array<std::string_view, 2> kLetters = {"KABNRCP", "kabnrcp"};
  std::array<char, 128> fen{};
  char* end = fen.data();
  // Without a branch, as which points are empty is hard to predict.
  const auto add_gap = [&end](int points) {
    *end = static_cast<char>('0' + points);
    end += points > 0 ? 1 : 0;
  };
  for (int rank = kRanks - 1; rank >= 0; --rank) {
    int next_file = 0;
    for (unsigned occupied = position.rank_bits(rank); occupied != 0; occupied &= occupied - 1) {
      const int file = std::countr_zero(occupied);
      const Piece piece = position.at(square_at(file, rank));
      add_gap(file - next_file);
      *end++ = kLetters[piece.side()][piece.kind()];
      next_file = file + 1;
    }
    add_gap(kFiles - next_file);
    if (rank > 0) *end++ = '/';
  }
  end = std::copy_n(position.turn() == kRed ? " w - - " : " b - - ", 7, end);
  end = std::to_chars(end, fen.end() - 1, std::min(position.quiet_plies(), kLargestCounter)).ptr;
  *end++ = ' ';
  end = std::to_chars(end, fen.end(), std::min(position.move_number(), kLargestCounter)).ptr;
  return {fen.data(), end};
}

}  // namespace qiguan::xiangqi
