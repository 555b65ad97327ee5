#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "server/base/time.hpp"
#include "server/store/sql.hpp"
#include "server/words/word_list.hpp"

namespace qiguan::accounts {

inline constexpr std::size_t kMaxNameCharacters = 40;
inline constexpr std::uint32_t kBuiltinAvatars = 12;

// 3 to 32 letters, digits, _ or Chinese characters, or 2 if one is Chinese.
bool is_account_name(std::string_view account);
// The characters of a name that an account name may have, folded.
std::string account_letters_of(std::string_view name);

// These throw Refusal if the text won't do, and give it without the blanks at its ends.
std::string checked_name(std::string_view name, const words::WordList& words);
std::string checked_account_name(std::string_view account, const words::WordList& words);
std::string checked_email(std::string_view email);

// Throws Refusal if the name is another registered user's, as a nickname or to log in with.
void require_free_name(store::Sql& sql, std::string_view name, const std::string& for_user_id);

// For a user who is being registered: `wanted`, or while they are muted the name that they have. If another
// user holds that, it gets a suffix.
std::string first_nickname(store::Sql& sql, const std::string& user_id, const std::string& wanted, Ms now_ms);

std::string random_name();
std::string builtin_avatar(std::uint32_t number);

}  // namespace qiguan::accounts
