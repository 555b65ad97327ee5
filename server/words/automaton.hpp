#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace qiguan::words {

// Aho-Corasick: fed a text letter by letter, it tells which words end at each.
class Automaton {
 public:
  using State = std::uint32_t;
  static constexpr State kStart = 0;

  // No word may be empty.
  explicit Automaton(std::vector<std::u32string> words = {});

  std::size_t size() const { return size_; }
  State next(State state, char32_t letter) const;

  // The length of the longest word that ends in this state and that `fits`, or 0.
  template <class Test>
  std::size_t longest_word(State state, Test fits) const {
    for (State at = nodes_[state].word; at != kStart; at = nodes_[nodes_[at].fallback].word) {
      if (fits(nodes_[at].length)) return nodes_[at].length;
    }
    return 0;
  }

 private:
  // Numbered breadth first, so a node's children lie side by side, sorted by letter.
  struct Node {
    State first_child = kStart;
    State children_end = kStart;
    State fallback = kStart;  // the longest proper suffix that some word begins with
    State word = kStart;      // the longest suffix that is a word
    std::uint32_t length = 0;
  };

  std::vector<Node> nodes_;
  std::u32string letters_;  // the one that leads to each node
  std::size_t size_ = 0;
};

}  // namespace qiguan::words
