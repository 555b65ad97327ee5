#include "server/words/filter.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "common/text/utf8.hpp"
#include "server/words/list_syntax.hpp"

namespace qiguan::words {
namespace {

// In a list these only join, quote or end words.
constexpr std::u32string_view kListPunctuation = U"-_.,;:|/'\"‘’“”·、。";

bool is_sign(const Letter& letter) {
  return letter.kind == Kind::sign;
}

bool is_list_punctuation(const Letter& letter) {
  return kListPunctuation.find(letter.code) != std::u32string_view::npos;
}

void mark_words(const Automaton& words, const std::vector<Letter>& letters, std::vector<bool>& marks) {
  Automaton::State state = Automaton::kStart;
  for (std::size_t end = 1; end <= letters.size(); ++end) {
    state = words.next(state, letters[end - 1].code);
    if (!letters[end - 1].may_end) continue;
    const std::size_t length =
        words.longest_word(state, [&](std::size_t size) { return letters[end - size].may_begin; });
    for (std::size_t at = end - length; at < end; ++at) marks[letters[at].offset] = true;
  }
}

std::runtime_error bad_line(std::size_t line, const std::string& cause) {
  return std::runtime_error("line " + std::to_string(line) + ' ' + cause);
}

void require_text(std::string_view list) {
  const std::size_t at = std::min(list.find('\0'), list.find("\uFFFD"));
  if (at != std::string_view::npos)
    throw bad_line(1 + std::ranges::count(list.substr(0, at), '\n'), "is not text; save the list as UTF-8");
}

std::vector<Letter> letters_of_word(std::string_view word, std::size_t line) {
  // A word is measured before it is taken apart too, which needs many times its size.
  constexpr std::size_t kMaxWordBytes = 16 * Filter::kMaxWordLetters;
  auto letters = letters_of(word.substr(0, kMaxWordBytes), Writing::prose);
  std::erase_if(letters, is_list_punctuation);
  if (word.size() > kMaxWordBytes || letters.size() > Filter::kMaxWordLetters) {
    throw bad_line(line, "has more than " + std::to_string(Filter::kMaxWordLetters) +
                             " letters; put one word on a line");
  }
  return letters;
}

}  // namespace

Filter::Filter(std::string_view list) {
  require_text(list);
  std::vector<std::u32string> plain;
  std::vector<std::u32string> with_signs;
  std::size_t total = 0;
  for_each_listed_word(list, [&](std::string_view listed, std::size_t line) {
    const auto letters = letters_of_word(listed, line);
    if (letters.empty()) return;
    total += letters.size();
    if (total > kMaxListLetters) {
      throw std::runtime_error("it has more than " + std::to_string(kMaxListLetters) + " letters");
    }
    auto& word = (std::ranges::any_of(letters, is_sign) ? with_signs : plain).emplace_back();
    for (const Letter& letter : letters) word += letter.code;
  });
  plain_words_ = Automaton(std::move(plain));
  words_with_signs_ = Automaton(std::move(with_signs));
}

std::string Filter::mask(std::string_view text) const {
  const std::vector<bool> marks = find(text, Writing::prose);
  std::string masked;
  for (std::size_t offset = 0; offset < text.size();) {
    const std::size_t size = text::first_character(text.substr(offset)).size;
    masked += marks[offset] ? "*" : text.substr(offset, size);
    offset += size;
  }
  return masked;
}

bool Filter::finds_in_name(std::string_view name) const {
  const std::vector<bool> marks = find(name, Writing::name);
  return std::find(marks.begin(), marks.end(), true) != marks.end();
}

std::vector<bool> Filter::find(std::string_view text, Writing writing) const {
  std::vector<bool> marks(text.size());
  auto letters = letters_of(text, writing);
  std::erase_if(letters, is_list_punctuation);
  mark_words(words_with_signs_, letters, marks);
  std::erase_if(letters, is_sign);
  mark_words(plain_words_, letters, marks);
  return marks;
}

}  // namespace qiguan::words
