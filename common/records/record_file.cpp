#include "common/records/record_file.hpp"

#include <algorithm>
#include <utility>

#include "common/records/ccbridge/readers.hpp"
#include "common/records/draft.hpp"
#include "common/records/file_error.hpp"
#include "common/records/pgn/headers.hpp"
#include "common/records/unsupported_formats.hpp"
#include "common/text/strings.hpp"

namespace qiguan::records {
namespace {

// Web pages can be long before they come to the record.
constexpr std::size_t kDetectionBytes = 1024 * 1024;

// The third byte of XQF is its version, which tells it from a title that begins with "XQ".
bool opens_xqf(std::string_view head) {
  return head.size() > 2 && head.starts_with("XQ") && static_cast<unsigned char>(head[2]) < ' ';
}

// `(;`, then a property.
bool opens_sgf(std::string_view text) {
  text = text::trim_front(text.substr(1));
  if (!text.starts_with(';')) return false;
  text = text::trim_front(text.substr(1));
  const auto letters =
      static_cast<std::size_t>(std::ranges::find_if_not(text, text::is_letter) - text.begin());
  return letters > 0 && text::trim_front(text.substr(letters)).starts_with('[');
}

// `{"name":`
bool opens_json(std::string_view text) {
  text = text::trim_front(text.substr(1));
  if (!text.starts_with('"')) return false;
  const std::size_t end = text.find('"', 1);
  return end != std::string_view::npos && text::trim_front(text.substr(end + 1)).starts_with(':');
}

// Among enough arbitrary bytes something always looks like a tag or a move.
bool is_binary(std::string_view head) {
  constexpr std::size_t kSampleBytes = 4096;
  const auto foreign = [](unsigned char byte) {
    return byte > 0 && byte < ' ' && (byte < '\t' || byte > '\r');
  };
  const std::string_view sample = head.substr(0, kSampleBytes);
  return static_cast<std::size_t>(std::ranges::count_if(sample, foreign)) > 8 + sample.size() / 50;
}

// Null for a file that is not text. The first sign of a format decides, since a comment or a name further on
// may quote any other.
std::unique_ptr<FormatReader> reader_for(TextStream& stream) {
  const std::string_view head = stream.peek(kDetectionBytes);
  if (is_binary(head)) return nullptr;
  for (std::size_t at = 0; at < head.size(); ++at) {
    const std::string_view rest = head.substr(at);
    if (at == 0 || head[at - 1] == '\n') {
      const std::string_view line = text::trim_front(rest.substr(0, rest.find('\n')));
      if (opens_tag_pair(line)) return pgn_reader(stream);
      if (text::starts_ignoring_case(line, "piskvork")) return psq_reader(stream);
      if (line.starts_with('{') && opens_json(text::trim_front(rest))) return json_reader(stream);
    }
    if (rest.front() == '(' && opens_sgf(rest)) return sgf_reader(stream);
    if (rest.front() == '[' && text::starts_ignoring_case(rest, "[dhtmlxq")) return dhtmlxq_reader(stream);
    if (rest.front() == 'v' && rest.starts_with("var DhtmlXQ_")) return dhtmlxq_reader(stream);
    if (rest.front() == '<' && rest.starts_with(kCbfOpening)) return cbf_reader(stream);
  }
  return pgn_reader(stream);
}

Broken described(const BrokenGame& error, std::size_t game) {
  std::string message = "game " + std::to_string(game);
  if (!error.name.empty()) message += " (" + error.name + ")";
  if (error.line > 0) message += ", line " + std::to_string(error.line);
  return {game, message + ": " + error.what(), error.fault, error.line, error.ply};
}

}  // namespace

RecordFile::RecordFile(std::string_view head, text::ByteSource source) {
  if (opens_xqf(head)) {
    format_ = xqf_reader(std::move(source));
  } else if (head.starts_with(kCbrSignature) || head.starts_with(kCblSignature)) {
    format_ = ccbridge_reader(std::move(source));
  } else if (const std::optional<std::string> message = unsupported_format_message(head)) {
    throw FileError(*message);
  } else {
    stream_ = std::make_unique<TextStream>(std::move(source));
    format_ = reader_for(*stream_);
  }
}

std::optional<Entry> RecordFile::next() {
  try {
    std::optional<Record> record = format_ ? format_->next() : std::nullopt;
    if (!record) return std::nullopt;
    ++games_;
    return std::move(*record);
  } catch (const BrokenGame& error) {
    return described(error, ++games_);
  }
}

}  // namespace qiguan::records
