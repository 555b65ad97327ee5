#include "server/words/simplified.hpp"

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <stdexcept>

#include <unicode/translit.h>

#include "common/text/utf8.hpp"

namespace qiguan::words {
namespace {

constexpr char32_t kFirstHan = U'\u3400';
constexpr char32_t kLastHan = U'\u9FFF';

std::unique_ptr<icu::Transliterator> open_transliterator() {
  UErrorCode status = U_ZERO_ERROR;
  std::unique_ptr<icu::Transliterator> opened(
      icu::Transliterator::createInstance("Traditional-Simplified", UTRANS_FORWARD, status));
  if (U_FAILURE(status))
    throw std::runtime_error(std::string("ICU can't simplify Chinese characters: ") + u_errorName(status));
  return opened;
}

char32_t transliterate(char32_t code) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  static const std::unique_ptr<icu::Transliterator> transliterator = open_transliterator();
  icu::UnicodeString character(static_cast<UChar32>(code));
  transliterator->transliterate(character);
  return static_cast<char32_t>(character.char32At(0));
}

}  // namespace

char32_t simplified(char32_t code) {
  if (code < kFirstHan || code > kLastHan) return code;
  // ICU takes a microsecond a character, so each is asked for once. 0 is not yet known.
  static std::array<std::atomic<char32_t>, kLastHan - kFirstHan + 1> known;
  std::atomic<char32_t>& form = known[code - kFirstHan];
  if (form == 0) form = transliterate(code);
  return form;
}

std::string simplified(std::string_view utf8) {
  std::string result;
  while (!utf8.empty()) {
    const text::Character character = text::first_character(utf8);
    text::append_character(result, simplified(character.code));
    utf8.remove_prefix(character.size);
  }
  return result;
}

}  // namespace qiguan::words
