#include "server/words/filter.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "common/text/utf8.hpp"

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

std::vector<Letter> letters_of_line(std::string_view line, std::size_t number) {
  const auto refuse = [&](const std::string& cause) {
    throw std::runtime_error("line " + std::to_string(number) + ' ' + cause);
  };
  if (line.find('\0') != std::string_view::npos || line.find("\uFFFD") != std::string_view::npos) {
    refuse("is not text; save the list as UTF-8");
  }
  // A line is measured before it is taken apart too, which needs many times its size.
  constexpr std::size_t kMaxLineBytes = 16 * Filter::kMaxWordLetters;
  auto letters = letters_of(line.substr(0, kMaxLineBytes), Writing::prose);
  std::erase_if(letters, is_list_punctuation);
  if (line.size() > kMaxLineBytes || letters.size() > Filter::kMaxWordLetters) {
    refuse("has more than " + std::to_string(Filter::kMaxWordLetters) + " letters; put one word on a line");
  }
  return letters;
}

}  // namespace

Filter::Filter(std::string_view list) {
  std::vector<std::u32string> plain;
  std::vector<std::u32string> with_signs;
  std::size_t total = 0;
  for (std::size_t number = 1; !list.empty(); ++number) {
    const std::string_view line = list.substr(0, list.find('\n'));
    list.remove_prefix(std::min(line.size() + 1, list.size()));
    const auto letters = letters_of_line(line, number);
    if (letters.empty()) continue;
    total += letters.size();
    if (total > kMaxListLetters) {
      throw std::runtime_error("it has more than " + std::to_string(kMaxListLetters) + " letters");
    }
    auto& word = (std::ranges::any_of(letters, is_sign) ? with_signs : plain).emplace_back();
    for (const Letter& letter : letters) word += letter.code;
  }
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
