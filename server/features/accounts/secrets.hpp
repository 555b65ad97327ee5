#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace qiguan::accounts {

inline constexpr std::size_t kMinPasswordCharacters = 6;
inline constexpr std::size_t kMaxPasswordCharacters = 128;

// For tokens and codes, which are random or short-lived and need no slow hash.
std::string quick_hash(std::string_view secret);

// Throws Refusal if it won't do as a new password.
void check_password(std::string_view password);

// Argon2id; these take tens of milliseconds. An empty hash matches nothing, and takes as long.
std::string hash_password(const std::string& password);
bool is_password(const std::string& hash, const std::string& password);

}  // namespace qiguan::accounts
