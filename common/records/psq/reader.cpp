#include <algorithm>
#include <string>

#include "common/records/format_reader.hpp"
#include "common/records/gomoku_draft.hpp"
#include "common/records/unused_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {
namespace {

bool is_psq_header(std::string_view line) {
  return text::starts_ignoring_case(line, "piskvork");
}

// `x,y` or `x,y,milliseconds` as a point, which may be off the board.
std::optional<gomoku::Point> psq_point(std::string_view line) {
  constexpr std::size_t kFarOutside = 1000;
  const std::size_t first = line.find(',');
  if (first == std::string_view::npos) return std::nullopt;
  const std::string_view rest = line.substr(first + 1);
  const auto x = text::whole_number(text::trim(line.substr(0, first)));
  const auto y = text::whole_number(text::trim(rest.substr(0, rest.find(','))));
  if (!x || !y) return std::nullopt;
  return gomoku::Point{static_cast<int>(std::min(*x, kFarOutside)) - 1,
                       gomoku::kSize - static_cast<int>(std::min(*y, kFarOutside))};
}

class PsqReader final : public FormatReader {
 public:
  explicit PsqReader(TextStream& stream) : stream_(stream) {}

  std::optional<Record> next() override {
    std::optional<Warning> passed_over;
    while (!is_psq_header(line_)) {
      if (!passed_over) passed_over = warning_about(line_, stream_.line());
      if (!next_line()) return std::nullopt;
    }
    GomokuDraft draft(&stream_);
    if (passed_over) draft.warn(*passed_over);
    check_size(draft);
    read_moves(draft);
    return draft.finish();
  }

 private:
  bool next_line() {
    line_.clear();
    stream_.skip_blanks();
    if (stream_.at_end()) return false;
    stream_.take_until("\n", line_);
    line_ = std::string(text::trim(text::fold_width(line_)));
    return true;
  }

  void check_size(GomokuDraft& draft) const {
    const auto digits = std::ranges::find_if(line_, text::is_digit);
    std::string size = text::lower_case(std::string_view(digits, std::find(digits, line_.end(), ',')));
    std::erase(size, ' ');
    if (size != "15x15")
      draft.fail("the board's size is " + (size.empty() ? "missing" : excerpt(size)) +
                 "; gomoku here is 15x15");
  }

  void read_moves(GomokuDraft& draft) {
    NodeId node = kRoot;
    std::string ending;  // the first line that was no move
    int names = 0;
    while (next_line() && !is_psq_header(line_)) {
      const std::optional<gomoku::Point> point = psq_point(line_);
      const bool numbers = line_.find_first_not_of("0123456789-, ") == std::string::npos;
      if (!point) {
        warn_if_unused(draft, line_);
        if (ending.empty()) ending = excerpt(line_);
        if (numbers && line_.find(',') != std::string::npos)
          draft.fail_at_move(node, line_, "a move is x,y or x,y,milliseconds");
        // The file does not say which of them had Black.
        if (!numbers && names < 2 && line_.find(',') == std::string::npos)
          draft.set_tag("Player" + std::to_string(++names), line_);
      } else if (!ending.empty()) {
        draft.fail_at_move(node, ending, "this is no move, but more moves follow");
      } else if (!on_board(*point)) {
        draft.fail_at_move(node, line_, "this is no point of the 15x15 board");
      } else {
        node = draft.play(node, point_name(*point));
      }
    }
  }

  TextStream& stream_;
  std::string line_;
};

}  // namespace

std::unique_ptr<FormatReader> psq_reader(TextStream& stream) {
  return std::make_unique<PsqReader>(stream);
}

}  // namespace qiguan::records
