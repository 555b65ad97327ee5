#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "server/words/automaton.hpp"
#include "server/words/letters.hpp"

namespace qiguan::words {

// Finds listed words whatever their case, width, accents and Chinese script, and whatever separates their
// letters, in one pass however many there are. Latin letters and digits match only as whole words.
class Filter {
 public:
  static constexpr std::size_t kMaxWordLetters = 256;
  static constexpr std::size_t kMaxListLetters = 4'000'000;

  // `list` is UTF-8, as list_syntax.hpp reads it. Throws std::runtime_error with the cause.
  explicit Filter(std::string_view list);

  std::size_t size() const { return plain_words_.size() + words_with_signs_.size(); }
  std::string mask(std::string_view text) const;
  bool finds_in_name(std::string_view name) const;

 private:
  // For each byte of the text, whether a character of a listed word begins there.
  std::vector<bool> find(std::string_view text, Writing writing) const;

  Automaton plain_words_;
  // Such as "a$$" or an emoji, which would be another word, or none, without their signs.
  Automaton words_with_signs_;
};

}  // namespace qiguan::words
