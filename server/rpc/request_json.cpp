#include "server/rpc/request_json.hpp"

#include <string>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace qiguan::rpc {
namespace {

// JavaScript escapes half of a surrogate pair, as slice() leaves it, and the parser refuses that.
std::string without_lone_surrogates(std::string frame) {
  const auto is_half = [&](std::size_t at, std::string_view second_digits) {
    return at + 6 <= frame.size() && frame.compare(at, 2, "\\u") == 0 && (frame[at + 2] | ' ') == 'd' &&
           second_digits.find(static_cast<char>(frame[at + 3] | ' ')) != std::string_view::npos;
  };
  for (std::size_t at = frame.find('\\'); at != std::string::npos; at = frame.find('\\', at + 2)) {
    if (is_half(at, "89ab") && is_half(at + 6, "cdef")) {
      at += 6;
    } else if (is_half(at, "89abcdef")) {
      frame.replace(at + 2, 4, "fffd");
    }
  }
  return frame;
}

}  // namespace

// A handler for nlohmann/json's SAX parser.
class RequestJson::Builder {
 public:
  using Kind = JsonValue::Kind;

  Builder(RequestJson& request, int max_depth)
      : values_(request.values_), texts_(request.texts_), max_depth_(max_depth) {}

  bool start_array(std::size_t) { return open(Kind::array); }
  bool end_array() { return close(); }
  bool start_object(std::size_t) { return open(Kind::object); }
  bool end_object() { return close(); }

  bool key(const std::string& name) {
    name_ = keep(name);
    return true;
  }
  bool string(const std::string& text) { return add(Kind::text, 0, keep(text)); }
  bool number_integer(std::int64_t number) { return add(Kind::integer, number); }
  bool number_unsigned(std::uint64_t number) {
    return std::in_range<std::int64_t>(number) ? add(Kind::integer, static_cast<std::int64_t>(number))
                                               : add(Kind::other);
  }
  bool number_float(double, const std::string&) { return add(Kind::other); }
  bool boolean(bool flag) { return add(Kind::flag, flag ? 1 : 0); }
  bool null() { return add(Kind::null); }

  static bool binary(const nlohmann::json::binary_t&) { return false; }
  static bool parse_error(std::size_t, const std::string&, const std::exception&) { return false; }

 private:
  bool add(Kind kind, std::int64_t number = 0, std::string_view text = {}) {
    values_.push_back({.kind = kind, .number = number, .name = std::exchange(name_, {}), .text = text});
    return true;
  }

  bool open(Kind kind) {
    if (std::ssize(open_) == max_depth_)
      throw Refusal(Code::bad_request, fmt::format("A request may nest {} levels deep.", max_depth_));
    open_.push_back(values_.size());
    return add(kind);
  }

  bool close() {
    values_[open_.back()].descendants = static_cast<std::uint32_t>(values_.size() - open_.back() - 1);
    open_.pop_back();
    return true;
  }

  std::string_view keep(const std::string& text) {
    texts_.insert(texts_.end(), text.begin(), text.end());
    return {texts_.data() + texts_.size() - text.size(), text.size()};
  }

  decltype(RequestJson::values_)& values_;
  decltype(RequestJson::texts_)& texts_;
  int max_depth_;
  boost::container::small_vector<std::size_t, 8> open_;  // the arrays and objects around the next value
  std::string_view name_;                                // of the next value
};

RequestJson::RequestJson(std::string_view frame, int max_depth) {
  texts_.reserve(frame.size());  // unescaping only shortens, so the views into it stay valid
  if (read(frame, max_depth)) return;
  has_half_character_ = read(without_lone_surrogates(std::string(frame)), max_depth);
  if (!has_half_character_) throw Refusal(Code::bad_request, "A request is one JSON object.");
}

void RequestJson::require_flawless() const {
  if (has_half_character_)
    throw Refusal(Code::bad_request, "A text holds half of a character, such as a cut emoji.");
}

bool RequestJson::read(std::string_view frame, int max_depth) {
  values_.clear();
  texts_.clear();
  Builder builder(*this, max_depth);
  return nlohmann::json::sax_parse(frame, &builder) && values_.front().kind == JsonValue::Kind::object;
}

}  // namespace qiguan::rpc
