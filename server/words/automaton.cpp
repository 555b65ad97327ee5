#include "server/words/automaton.hpp"

#include <algorithm>
#include <queue>
#include <span>

namespace qiguan::words {

Automaton::Automaton(std::vector<std::u32string> words) : nodes_(1), letters_(1, U'\0') {
  std::sort(words.begin(), words.end());
  words.erase(std::unique(words.begin(), words.end()), words.end());
  size_ = words.size();

  // For each node without children yet, the words that go on beyond it.
  std::queue<std::span<const std::u32string>> beyond;
  beyond.emplace(words);
  for (State parent = kStart; !beyond.empty(); ++parent, beyond.pop()) {
    const std::uint32_t length = nodes_[parent].length;
    nodes_[parent].first_child = nodes_.size();
    for (auto rest = beyond.front(); !rest.empty();) {
      const char32_t letter = rest.front()[length];
      const auto others =
          std::find_if(rest.begin(), rest.end(), [&](const auto& word) { return word[length] != letter; });
      const bool is_word = rest.front().size() == length + 1;
      Node child{.fallback = parent == kStart ? kStart : next(nodes_[parent].fallback, letter),
                 .length = length + 1};
      child.word = is_word ? static_cast<State>(nodes_.size()) : nodes_[child.fallback].word;
      nodes_.push_back(child);
      letters_ += letter;
      beyond.emplace(rest.begin() + (is_word ? 1 : 0), others);
      rest = {others, rest.end()};
    }
    nodes_[parent].children_end = nodes_.size();
  }
  nodes_.shrink_to_fit();
}

Automaton::State Automaton::next(State state, char32_t letter) const {
  for (;; state = nodes_[state].fallback) {
    const auto end = letters_.begin() + nodes_[state].children_end;
    const auto child = std::lower_bound(letters_.begin() + nodes_[state].first_child, end, letter);
    if (child != end && *child == letter) return child - letters_.begin();
    if (state == kStart) return kStart;
  }
}

}  // namespace qiguan::words
