#include "server/base/random.hpp"

#include <string_view>

#include <sodium.h>

namespace qiguan {
namespace {

constexpr std::string_view kBase32 = "0123456789abcdefghjkmnpqrstvwxyz";

}  // namespace

std::string random_word(std::size_t length) {
  std::string word(length, '\0');
  randombytes_buf(word.data(), word.size());
  for (char& letter : word) letter = kBase32[static_cast<unsigned char>(letter) % kBase32.size()];
  return word;
}

std::string new_id(Ms now_ms) {
  std::string id;
  for (int shift = 40; shift >= 0; shift -= 5) id += kBase32[(now_ms >> shift) & 31];
  return id + random_word(11);
}

std::uint32_t random_below(std::uint32_t bound) {
  return randombytes_uniform(bound);
}

std::uint64_t random_number() {
  std::uint64_t number = 0;
  randombytes_buf(&number, sizeof number);
  return number;
}

}  // namespace qiguan
