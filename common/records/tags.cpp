#include "common/records/tags.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {
namespace {

constexpr auto kKnownTags = std::to_array<TagNames>({
    {"Title", "title", "GN", "|标题|標題|"},
    {"Event", "event", "EV", "|赛事|賽事|比赛|比賽|比赛名称|比賽名稱|赛事名称|賽事名稱|"},
    {"Site", "place", "PC", "|地点|地點|比赛地点|比賽地點|"},
    {"Date", "date", "DT", "|日期|比赛日期|比賽日期|对局日期|對局日期|"},
    {"Round", "round", "RO", "|轮次|輪次|"},
    {"Red", "red", "", "|红方|紅方|红方棋手|紅方棋手|"},
    {"RedTeam", "redteam", "", "|红队|紅隊|红方团体|紅方團體|"},
    {"RedName", "redname", "", "|红方姓名|紅方姓名|"},
    {"RedRating", "redrating", "", "|红等级分|紅等級分|红方等级分|"},
    {"RedTime", "redtime", "", "|红方用时|紅方用時|"},
    {"Black", "black", "PB", "|黑方|黑方棋手|"},
    {"BlackTeam", "blackteam", "BT", "|黑队|黑隊|黑方团体|黑方團體|"},
    {"BlackName", "blackname", "", "|黑方姓名|"},
    {"BlackRating", "blackrating", "BR", "|黑等级分|黑等級分|黑方等级分|"},
    {"BlackTime", "blacktime", "", "|黑方用时|黑方用時|"},
    {"White", "", "PW", "|白方|"},
    {"WhiteTeam", "", "WT", ""},
    {"WhiteRating", "", "WR", ""},
    {"Result", "result", "RE", "|结果|結果|比赛结果|比賽結果|对局结果|對局結果|"},
    {"Termination", "endtype", "", "|结束方式|結束方式|"},
    {"Rule", "", "RU", ""},
    {"TimeControl", "timerule", "", "|时间规则|時間規則|记时规则|記時規則|"},
    {"Opening", "open", "ON", "|布局|佈局|开局|開局|"},
    {"ECCO", "", "", ""},
    {"Category", "class", "", "|分类|分類|"},
    {"EventType", "", "", "|赛事类型|賽事類型|"},
    {"Group", "group", "", "|组别|組別|"},
    {"Table", "table", "", "|台次|"},
    {"RecordType", "type", "", "|棋局类型|棋局類型|棋谱类型|棋譜類型|"},
    {"GameType", "gametype", "", "|棋局性质|棋局性質|对局种类|對局種類|"},
    {"Annotator", "remark", "AN", "|评论|評論|解说|解說|"},
    {"Author", "author", "US", "|作者|录入|錄入|"},
    {"Note", "other", "GC", "|备注|備註|"},
    {"Source", "refer", "SO", "|来源|來源|来源网站|來源網站|"},
    {"Owner", "owner", "", "|棋谱主人|棋譜主人|"},
    {"Price", "price", "", "|棋谱价值|棋譜價值|"},
    {"Views", "hits", "", "|浏览次数|瀏覽次數|"},
    {"Created", "adddate", "", "|创建日期|創建日期|"},
    {"Modified", "editdate", "", "|修改日期|"},
    {"Copyright", "", "CP", ""},
});

struct ResultSpellings {
  std::string_view standard;
  std::string_view others;  // each between bars
};

constexpr auto kResultSpellings = std::to_array<ResultSpellings>({
    {"1-0",
     "|1:0|2-0|2:0|红胜|紅勝|红方胜|紅方勝|红先胜|紅先勝|先胜|先勝|黑负|黑負|黑方负|黑方負|黑先负|黑先負|"
     "黑认负|黑認負|黑方认负|黑方認負|黑方认输|黑方認輸|"},
    {"0-1",
     "|0:1|0-2|0:2|黑胜|黑勝|黑方胜|黑方勝|黑先胜|黑先勝|先负|先負|红负|紅負|红方负|紅方負|红先负|紅先負|"
     "红认负|紅認負|红方认负|紅方認負|红方认输|紅方認輸|"},
    {"1/2-1/2", "|1/2|½-½|0.5-0.5|1-1|1:1|draw|和|和棋|和局|平局|先和|红先和|紅先和|黑先和|"},
    {"*", "|?|未知|"},
});

bool listed_between_bars(std::string_view list, std::string_view word) {
  if (word.empty() || word.find('|') != std::string_view::npos) return false;
  for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    if (list[at - 1] == '|' && list[at + word.size()] == '|') return true;
  }
  return false;
}

}  // namespace

const TagNames* find_tag(std::string_view TagNames::*column, std::string_view name) {
  if (name.empty()) return nullptr;
  const auto* found = std::ranges::find_if(
      kKnownTags, [&](const TagNames& names) { return text::equal_ignoring_case(names.*column, name); });
  return found == kKnownTags.end() ? nullptr : found;
}

std::string_view tag_for_heading(std::string_view heading) {
  if (const TagNames* names = find_tag(&TagNames::pgn, heading)) return names->pgn;
  const auto* found = std::ranges::find_if(
      kKnownTags, [&](const TagNames& names) { return listed_between_bars(names.headings, heading); });
  return found == kKnownTags.end() ? std::string_view{} : found->pgn;
}

bool is_tag_name(std::string_view name) {
  constexpr std::size_t kLongestName = 64;
  const auto allowed = [](char code) { return text::is_letter(code) || text::is_digit(code) || code == '_'; };
  return !name.empty() && name.size() <= kLongestName && text::is_letter(name.front()) &&
         std::ranges::all_of(name, allowed) &&
         !listed_between_bars("|fen|setup|format|game|variant|", text::lower_case(name));
}

bool is_mark_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, text::is_upper) &&
         find_tag(&TagNames::sgf, name) == nullptr &&
         !listed_between_bars("|B|W|C|AB|AW|AE|PL|GM|FF|CA|SZ|AP|ST|XT|", name);
}

std::optional<std::string_view> standard_result(std::string_view text) {
  const std::string folded = text::lower_case(text::fold_width(text::trim(text)));
  for (const ResultSpellings& spellings : kResultSpellings) {
    if (folded == spellings.standard || listed_between_bars(spellings.others, folded))
      return spellings.standard;
  }
  return std::nullopt;
}

}  // namespace qiguan::records
