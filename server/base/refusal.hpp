#pragma once

#include <cstdint>
#include <exception>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace qiguan {

// In order of precedence: a request gets the first that applies. The numbers travel between nodes.
enum class Code : std::uint8_t {
  bad_request = 0,
  unauthenticated = 1,
  rate_limited = 2,
  not_found = 3,
  forbidden = 4,
  muted = 5,
  expired = 6,
  conflict = 7,
  room_full = 8,
  wrong_state = 9,
  stale_ply = 10,
  not_your_turn = 11,
  illegal_move = 12,
  unavailable = 13,
};

std::string_view name_of(Code code);

// A "no" to a request. Pure code returns it; coroutines throw it.
struct Refusal : std::exception {
  Refusal(Code why, std::string sentence, std::string word = {})
      : code(why), message(std::move(sentence)), detail(std::move(word)) {}
  const char* what() const noexcept override { return message.c_str(); }

  Code code;
  std::string message;
  std::string detail;               // a stable word for clients to translate
  std::vector<std::string> points;  // of the board, for a refused move
  std::int64_t until = 0;           // the end of a ban
  std::string reason;               // the admin's, for a ban
};

// A store or a worker could not do its job, perhaps after doing part of it. what() is for the operator;
// users are only told `unavailable`.
struct Unavailable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace qiguan
