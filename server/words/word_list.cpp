#include "server/words/word_list.hpp"

#include <exception>
#include <span>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/base/embedded_file.hpp"
#include "server/words/filter.hpp"
#include "server/words/word_file.hpp"

namespace qiguan::embedded {
std::span<const EmbeddedFile> shipped_words();
}

namespace qiguan::words {
namespace {

constexpr Ms kLookEveryMs = kSecondMs;

}  // namespace

WordList::WordList(Loop& loop, Clock& clock, std::string file_or_empty)
    : file_(std::move(file_or_empty)),
      next_look_(clock, [this] { look_at_file(); }),
      worker_(loop, "the word list's reader") {
  if (file_.empty()) {
    filter_ = std::make_shared<const Filter>(embedded::shipped_words().front().content);
    return;
  }
  filter_ = read_if_changed();
  next_look_.set_in(kLookEveryMs);
}

std::string WordList::mask(std::string_view text) const {
  return filter_->mask(text);
}

bool WordList::finds_any(std::string_view text) const {
  return filter_->finds_in_name(text);
}

void WordList::look_at_file() {
  auto fresh = std::make_shared<std::shared_ptr<const Filter>>();
  const auto adopt = [this, fresh](const std::exception_ptr& error) {
    next_look_.set_in(kLookEveryMs);
    try {
      if (error) std::rethrow_exception(error);
    } catch (const std::exception& failure) {
      spdlog::warn("{} The words from before stay in force.", failure.what());
    }
    if (!*fresh) return;
    filter_ = std::move(*fresh);
    spdlog::info("Read the word list {} anew: {} words.", file_, filter_->size());
  };
  worker_.start([this, fresh] { *fresh = read_if_changed(); }, adopt);
}

// The version is noted first, so a bad file is reported once, and a change during the read is not missed.
std::shared_ptr<const Filter> WordList::read_if_changed() {
  const std::string version = version_of_file(file_);
  if (std::exchange(version_read_, version) == version) return nullptr;
  return std::make_shared<const Filter>(read_word_file(file_));
}

}  // namespace qiguan::words
