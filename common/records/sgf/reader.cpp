#include <algorithm>
#include <string>
#include <utility>

#include "common/records/format_reader.hpp"
#include "common/records/limits.hpp"
#include "common/records/sgf/game.hpp"
#include "common/records/unused_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {
namespace {

class SgfReader final : public FormatReader {
 public:
  explicit SgfReader(TextStream& stream) : stream_(stream) {}

  std::optional<Record> next() override {
    if (!find_game()) return std::nullopt;
    SgfGame game(stream_);
    if (passed_over_) game.draft().warn(*std::exchange(passed_over_, std::nullopt));
    read_game(game);
    Record record = game.draft().finish();
    find_game();
    if (passed_over_) add_warning(record, *std::exchange(passed_over_, std::nullopt));
    return record;
  }

 private:
  static constexpr std::size_t kPeekBytes = 128;

  bool find_game() {
    for (std::string passed;; passed.clear(), stream_.skip(1)) {
      const std::size_t line = stream_.line();
      const bool more = stream_.take_until("(", passed) != '\0';
      if (!passed_over_) passed_over_ = warning_about(passed, line);
      if (!more || text::trim_front(stream_.peek(kPeekBytes).substr(1)).starts_with(';')) return more;
    }
  }

  // Whether the parenthesis ahead has a property that only a game's first node can have.
  bool at_another_game() {
    const std::string_view text = text::trim_front(stream_.peek(kPeekBytes).substr(1));
    if (!text.starts_with(';')) return false;
    const std::string_view name = text::trim_front(text.substr(1)).substr(0, 3);
    return name == "GM[" || name == "FF[" || name == "CA[" || name == "SZ[" || name == "AP[";
  }

  void read_game(SgfGame& game) {
    do {
      stream_.skip_blanks();
      const std::string_view next = stream_.peek(1);
      if (next.empty() ||
          (next == "(" && game.is_open() && game.draft().record().move_count() > 0 && at_another_game())) {
        return game.draft().fail("the game is cut short: a \")\" is missing");
      }
      const char symbol = next.front();
      if (text::is_letter(symbol)) {
        read_property(game);
        continue;
      }
      if (symbol == '(') {
        game.open();
      } else if (symbol == ')') {
        game.close();
      } else if (symbol == ';') {
        game.begin_node();
      } else if (!game.draft().failed()) {
        game.draft().fail("a property was expected at \"" + excerpt(stream_.peek(kPeekBytes)) + '"');
      }
      stream_.skip(text::first_character(stream_.peek(4)).size);
    } while (game.is_open());
    expect_no_more_moves(game);
  }

  // A parenthesis too many would otherwise end the game early.
  void expect_no_more_moves(SgfGame& game) {
    stream_.skip_blanks();
    std::string_view text = stream_.peek(kPeekBytes);
    if (text.starts_with(';')) text = text::trim_front(text.substr(1));
    if (text.starts_with("B[") || text.starts_with("W["))
      game.draft().fail("moves follow the \")\" that ends the game");
  }

  void read_property(SgfGame& game) {
    const std::string_view ahead = stream_.peek(kPeekBytes);
    std::string name(ahead.begin(), std::ranges::find_if_not(ahead, text::is_letter));
    stream_.skip(name.size());
    // Old files spell names out, with the capitals that count: AddBlack.
    if (std::ranges::any_of(name, text::is_upper)) std::erase_if(name, text::is_lower);
    for (char& letter : name)
      letter = text::is_lower(letter) ? static_cast<char>(letter - 'a' + 'A') : letter;

    stream_.skip_blanks();
    if (stream_.peek(1) != "[") game.draft().fail("the property " + excerpt(name) + " has no value");
    for (; stream_.peek(1) == "["; stream_.skip_blanks()) {
      std::string value;
      if (!read_value(value)) return game.draft().fail("the text ends within the property " + excerpt(name));
      game.add(name, value);
    }
  }

  bool read_value(std::string& value) {
    stream_.skip(1);
    for (char stop = stream_.take_until("]\\", value); stop != '\0';
         stop = stream_.take_until("]\\", value)) {
      stream_.skip(1);
      if (stop == ']') return true;
      const std::string_view escaped = stream_.peek(1);
      if (escaped != "\n" && value.size() <= kMaxGameBytes) value += escaped;
      stream_.skip(escaped.size());
    }
    return false;
  }

  TextStream& stream_;
  std::optional<Warning> passed_over_;  // of text between games
};

}  // namespace

std::unique_ptr<FormatReader> sgf_reader(TextStream& stream) {
  return std::make_unique<SgfReader>(stream);
}

}  // namespace qiguan::records
