#pragma once

#include <cstdint>
#include <string>

#include "server/base/refusal.hpp"

namespace qiguan::puzzles {

// Written `collection-number`. The collection is a game's name for the stock, a set's id, or a user's id for
// the mistakes that they retry.
struct PuzzleId {
  std::string collection;
  std::int64_t number = 0;

  std::string text() const { return collection + '-' + std::to_string(number); }
};

inline Refusal no_such_puzzle() {
  return {Code::not_found, "There is no such puzzle."};
}

}  // namespace qiguan::puzzles
