#include "server/words/list_syntax.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::words {
namespace {

constexpr std::u32string_view kSeparators = U"|,;\t｜，；、";
constexpr std::string_view kDigits = "0123456789";
constexpr std::size_t kMaxLevelDigits = 2;
constexpr std::size_t kMaxColumns = 4;  // of a row about one word; a longer line is a run of words

std::string_view take_line(std::string_view& list) {
  const std::string_view line = list.substr(0, list.find('\n'));
  list.remove_prefix(std::min(line.size() + 1, list.size()));
  return line;
}

// The brackets of a JSON array are no part of its first and last words.
std::string_view without_brackets(std::string_view list) {
  const std::string_view whole = text::trim(list);
  const bool is_array =
      whole.starts_with('[') && whole.ends_with(']') && text::trim(whole.substr(1)).starts_with('"');
  return is_array ? whole.substr(1, whole.size() - 2) : list;
}

// Of "word 1" or "word:1". Empty for a line that doesn't end so.
std::string_view word_before_level(std::string_view line) {
  line = text::trim(line);
  const std::size_t gap = line.find_last_not_of(kDigits);
  if (gap == std::string_view::npos || (line[gap] != ' ' && line[gap] != ':')) return {};
  const std::size_t digits = line.size() - gap - 1;
  return digits >= 1 && digits <= kMaxLevelDigits ? line.substr(0, gap) : "";
}

// A phrase may end in a number too, so it is a level only if every line has one.
bool has_level_on_every_line(std::string_view list) {
  while (!list.empty()) {
    const std::string_view line = take_line(list);
    if (!text::trim(line).empty() && word_before_level(line).empty()) return false;
  }
  return true;
}

// Forums list "word=1", "word=**" and "word={BANNED}".
std::string_view without_treatment(std::string_view field) {
  const std::size_t sign = field.find('=');
  if (sign == 0 || sign == std::string_view::npos) return field;
  const std::string_view rest = text::trim(field.substr(sign + 1));
  const bool is_treatment =
      rest.starts_with('{') || rest.find_first_not_of("0123456789*") == std::string_view::npos;
  return is_treatment ? field.substr(0, sign) : field;
}

std::vector<std::string_view> fields_of(std::string_view line) {
  if (line.starts_with('#')) return {line};  // a hashtag, or a comment whose commas part no words
  std::vector<std::string_view> fields;
  for (std::size_t start = 0, at = 0; start < line.size();) {
    const text::Character character = text::first_character(line.substr(at));
    if (at == line.size() || kSeparators.find(character.code) != std::u32string_view::npos) {
      std::string_view field = text::trim(line.substr(start, at - start));
      if (field.size() >= 2 && field.starts_with('"') && field.ends_with('"'))
        field = field.substr(1, field.size() - 2);
      if (!field.empty()) fields.push_back(without_treatment(field));
      start = at + character.size;
    }
    at += character.size;
  }
  return fields;
}

bool is_number(std::string_view field) {
  return text::fold_width(field).find_first_not_of("0123456789.") == std::string::npos;
}

// A number beside a word is its id or level. Among numbers alone, or in a run of words, only a short one is.
void drop_levels(std::vector<std::string_view>& fields) {
  if (fields.size() < 2) return;
  const bool only_numbers = std::ranges::all_of(fields, is_number);
  const bool is_row = !only_numbers && fields.size() <= kMaxColumns;
  const auto is_level = [&](std::string_view field) {
    return is_number(field) && (is_row || field.size() <= kMaxLevelDigits);
  };
  fields.erase(std::remove_if(fields.begin() + (only_numbers ? 1 : 0), fields.end(), is_level), fields.end());
}

}  // namespace

void for_each_listed_word(std::string_view list,
                          const std::function<void(std::string_view word, std::size_t line)>& take) {
  list = without_brackets(list);
  const bool has_levels = has_level_on_every_line(list);
  for (std::size_t number = 1; !list.empty(); ++number) {
    const std::string_view line = take_line(list);
    std::vector<std::string_view> fields = fields_of(has_levels ? word_before_level(line) : line);
    drop_levels(fields);
    for (const std::string_view field : fields) take(field, number);
  }
}

}  // namespace qiguan::words
