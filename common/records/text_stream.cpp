#include "common/records/text_stream.hpp"

#include <algorithm>
#include <utility>

#include "common/records/limits.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {

TextStream::TextStream(text::ByteSource source) : decoder_(std::move(source)) {}

std::string_view TextStream::buffered(std::size_t wanted) {
  while (buffer_.size() - position_ < wanted) {
    if (position_ > buffer_.size() / 2) buffer_.erase(0, std::exchange(position_, 0));
    if (!decoder_.read(buffer_)) break;
  }
  return std::string_view(buffer_).substr(position_);
}

std::string_view TextStream::peek(std::size_t size) {
  return buffered(size).substr(0, size);
}

void TextStream::skip(std::size_t size) {
  line_ += std::ranges::count(std::string_view(buffer_).substr(position_, size), '\n');
  position_ += size;
  offset_ += size;
}

char TextStream::advance_to(std::string_view stops, std::string* taken) {
  for (std::string_view text = buffered(1); !text.empty(); text = buffered(1)) {
    const std::size_t stop = stops.size() == 1 ? text.find(stops.front()) : text.find_first_of(stops);
    const std::string_view passed = text.substr(0, stop);
    if (taken != nullptr && taken->size() <= kMaxGameBytes) taken->append(passed);
    skip(passed.size());
    if (stop != std::string_view::npos) return text[stop];
  }
  return '\0';
}

char TextStream::take_until(std::string_view stops, std::string& taken) {
  return advance_to(stops, &taken);
}

char TextStream::skip_until(std::string_view stops) {
  return advance_to(stops, nullptr);
}

void TextStream::skip_blanks() {
  for (;;) {
    const text::Character next = text::first_character(buffered(1));
    if (next.size == 0 || text::fold_width(next.code) != U' ') return;
    skip(next.size);
  }
}

char TextStream::find_ahead(std::string_view stops, std::size_t reach) {
  for (std::size_t searched = 0; searched < reach;) {
    const std::string_view text = buffered(searched + 1).substr(0, reach);
    if (text.size() == searched) break;
    if (const std::size_t stop = text.find_first_of(stops, searched); stop != std::string_view::npos) {
      return text[stop];
    }
    searched = text.size();
  }
  return '\0';
}

}  // namespace qiguan::records
