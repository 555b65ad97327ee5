#include "server/features/accounts/secrets.hpp"

#include <array>

#include <fmt/core.h>
#include <sodium.h>

#include "server/base/refusal.hpp"
#include "server/base/unicode.hpp"

namespace qiguan::accounts {

std::string quick_hash(std::string_view secret) {
  std::array<unsigned char, 20> digest{};
  crypto_generichash(digest.data(), digest.size(), reinterpret_cast<const unsigned char*>(secret.data()),
                     secret.size(), nullptr, 0);
  std::array<char, 2 * digest.size() + 1> hex{};
  return sodium_bin2hex(hex.data(), hex.size(), digest.data(), digest.size());
}

void check_password(std::string_view password) {
  const std::size_t length = count_characters(password);
  if (length >= kMinPasswordCharacters && length <= kMaxPasswordCharacters) return;
  throw Refusal(
      Code::bad_request,
      fmt::format("A password has {} to {} characters.", kMinPasswordCharacters, kMaxPasswordCharacters),
      "bad_password");
}

std::string hash_password(const std::string& password) {
  constexpr unsigned kPasses = 2;
  constexpr std::size_t kMemoryBytes = 19 * 1024 * 1024;
  std::array<char, crypto_pwhash_STRBYTES> hash{};
  if (crypto_pwhash_str_alg(hash.data(), password.data(), password.size(), kPasses, kMemoryBytes,
                            crypto_pwhash_ALG_ARGON2ID13) != 0) {
    throw Unavailable("there is no memory to hash a password");
  }
  return hash.data();
}

bool is_password(const std::string& hash, const std::string& password) {
  if (!hash.empty()) return crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0;
  hash_password(password);
  return false;
}

}  // namespace qiguan::accounts
