// Which of the positions in a text its game starts from, and how its moves count the ranks.
#include <algorithm>
#include <array>

#include "common/records/pgn/game.hpp"
#include "common/records/pgn/position_line.hpp"
#include "common/records/unused_text.hpp"
#include "common/text/strings.hpp"
#include "common/xiangqi/fen_spelling.hpp"

namespace qiguan::records {
namespace {

bool names_site_with_ranks_from_one(std::string_view text) {
  constexpr std::array<std::string_view, 5> kSites{"pychess", "elephantchess", "playstrategy", "lixiangqi",
                                                   "fairyground"};
  const std::string lower = text::lower_case(text);
  return std::ranges::any_of(kSites,
                             [&](std::string_view site) { return lower.find(site) != std::string::npos; });
}

}  // namespace

bool PgnGame::is_shown(std::string_view fen) {
  return draft_.has_board(kRoot, fen) || draft_.has_board(tree_.last_move(), fen);
}

bool PgnGame::add_position(const PositionLine& position) {
  if (context_.stage != ProseContext::Stage::before_moves || named_.contains("fen") || position.closing)
    return false;
  add_header("FEN", position.fen);
  if (position.listed && !position.label.empty()) {
    warn_if_like_game(position.label, 2);
    add_header("Title", position.label);
  } else if (const std::optional<Heading> heading = heading_in(position.label)) {
    add_heading(*heading);
  } else if (!position.label.empty()) {
    add_prose(position.label);
  }
  return true;
}

// Programs have tags of their own for the start, and links in any. A file that states its format, as ours do,
// would have used FEN.
void PgnGame::find_start_in_tags() {
  for (const Tag& tag : draft_.record().tags) {
    const std::optional<xiangqi::FoundFen> found = xiangqi::find_fen(tag.value);
    if (!found || names_final_position(tag.name) || text::starts_ignoring_case(tag.name, "current")) continue;
    if (!named_.contains("format") && named_.insert("fen").second) {
      draft_.set_start(found->fen);
    } else if (!is_shown(found->fen)) {
      warn_if_unused(draft_, found->fen);
    }
  }
}

void PgnGame::settle_head() {
  find_start_in_tags();
  if (const auto found = xiangqi::find_fen(draft_.record().comment(kRoot)); found && !is_shown(found->fen))
    warn_if_unused(draft_, found->fen);
  constexpr std::size_t kLatestRound = 200;  // a year is none
  if (last_number_ > 1 && last_number_ < kLatestRound && !named_.contains("fen")) {
    const std::string round = std::to_string(last_number_);
    draft_.warn({.kind = Warning::Kind::round_order,
                 .message = "the moves begin at round " + round + ", but no position is given for it",
                 .text = round});
  }
}

XiangqiDraft::Ranks PgnGame::likely_ranks() const {
  if (named_.contains("format")) return XiangqiDraft::Ranks::likely_from_zero;
  const Record& head = draft_.record();
  const std::array<std::string_view, 5> sources{head.tag("Site"), head.tag("Event"), head.tag("Annotator"),
                                                head.tag("Source"), head.comment(kRoot)};
  return std::ranges::any_of(sources, names_site_with_ranks_from_one) ? XiangqiDraft::Ranks::likely_from_one
                                                                      : XiangqiDraft::Ranks::unknown;
}

}  // namespace qiguan::records
