#include <cstdint>
#include <string>

#include "common/records/draft.hpp"
#include "common/records/format_reader.hpp"
#include "common/records/json/game.hpp"
#include "common/records/limits.hpp"
#include "common/text/strings.hpp"

namespace qiguan::records {
namespace {

// Walks the outer object itself and gives the parser one game at a time, since a parser wants the whole file.
class JsonReader final : public FormatReader {
 public:
  explicit JsonReader(TextStream& stream) : stream_(stream) {}

  std::optional<Record> next() override {
    if (ended_ || !find_game()) return std::nullopt;
    const Value value = take_value();
    if (value.text.size() > kMaxGameBytes)
      throw BrokenGame(too_long_message(), {}, stream_.line(), Fault::too_large);
    if (value.too_complex)
      throw BrokenGame("the game nests too deeply or has too many parts", {}, stream_.line(),
                       Fault::too_large);
    return read_json_game(value.text, game_, stream_);
  }

 private:
  enum class Place : std::uint8_t { outside, in_file, in_games };

  struct Value {
    std::string text;
    bool too_complex = false;
  };

  bool find_game() {
    for (;;) {
      if (place_ == Place::outside) {
        if (stream_.skip_until("{") == '\0') return false;
        stream_.skip(1);
        place_ = Place::in_file;
        game_.clear();
      }
      take(",");
      if (place_ == Place::in_games) {
        if (!take("]")) return true;
        place_ = Place::in_file;
      } else if (take("}")) {
        place_ = Place::outside;
      } else {
        read_member();
      }
    }
  }

  void read_member() {
    const std::string key = take_value().text;
    if (!take(":")) give_up("the JSON is malformed at " + excerpt(key));
    if (key != "\"games\"") {
      const std::string value = take_value().text;
      if (key == "\"game\"" && value.size() >= 2)
        game_ = text::lower_case(text::trim(value.substr(1, value.size() - 2)));
    } else if (!game_.empty() && game_ != kXiangqi && game_ != kGomoku && game_ != kJieqi) {
      give_up(R"("game" must be "xiangqi", "gomoku" or "jieqi", not )" + excerpt(game_));
    } else if (take("[")) {
      place_ = Place::in_games;
    } else {
      give_up("\"games\" is not an array");
    }
  }

  bool take(std::string_view symbol) {
    stream_.skip_blanks();
    if (stream_.peek(1) != symbol) return false;
    stream_.skip(1);
    return true;
  }

  // The text of one value, found by counting brackets outside strings.
  Value take_value() {
    constexpr std::size_t kDeepest = 32;
    constexpr std::size_t kMostParts = 8 * kMaxMoves;
    stream_.skip_blanks();
    Value value;
    std::size_t depth = 0;
    for (std::size_t parts = 0;; ++parts) {
      const char symbol = stream_.take_until("\"{}[],", value.text);
      if (symbol == '\0') give_up("the JSON is cut short");
      const bool closes = symbol == '}' || symbol == ']';
      if (depth == 0 && (closes || symbol == ',')) {
        if (value.text.empty()) give_up(std::string("the JSON is malformed at ") + symbol);
        return value;
      }
      keep_byte(value.text);
      if (symbol == '"') take_string(value.text);
      if (symbol == '{' || symbol == '[') ++depth;
      if (closes) --depth;
      value.too_complex |= depth > kDeepest || parts > kMostParts;
      if (depth == 0) return value;
    }
  }

  void take_string(std::string& text) {
    for (char stop = '\\'; stop == '\\';) {
      stop = stream_.take_until("\"\\", text);
      keep_byte(text);
      if (stop == '\\') keep_byte(text);
    }
  }

  void keep_byte(std::string& text) {
    const std::string_view byte = stream_.peek(1);
    if (byte.empty()) give_up("the JSON is cut short");
    if (text.size() <= kMaxGameBytes) text += byte;
    stream_.skip(1);
  }

  // With the outer structure lost, there is no telling where the next game begins.
  [[noreturn]] void give_up(const std::string& cause) {
    ended_ = true;
    throw BrokenGame(cause, {}, stream_.line());
  }

  TextStream& stream_;
  Place place_ = Place::outside;
  std::string game_;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<FormatReader> json_reader(TextStream& stream) {
  return std::make_unique<JsonReader>(stream);
}

}  // namespace qiguan::records
