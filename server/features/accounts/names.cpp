#include "server/features/accounts/names.hpp"

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"
#include "server/base/random.hpp"
#include "server/base/unicode.hpp"
#include "server/features/accounts/account_table.hpp"
#include "server/integrations/mail.hpp"

namespace qiguan::accounts {
namespace {

// What stands for a deleted user, as stored and as clients word it.
bool looks_deleted(std::string_view name) {
  std::string letters = folded(name);
  std::erase_if(letters, [](unsigned char byte) {
    return byte < 0x80 && !text::is_letter(byte) && !text::is_digit(byte);
  });
  return letters == kDeletedName || letters == "已註銷" || letters == "deleteduser";
}

std::string unless_listed(std::string_view name, const words::WordList& words) {
  if (words.finds_any(name) || looks_deleted(name))
    throw Refusal(Code::bad_request, "That name is not allowed here.", "name_not_allowed");
  return std::string(name);
}

bool is_chinese(char32_t code) {
  return (code >= 0x3400 && code <= 0x4DBF) || (code >= 0x4E00 && code <= 0x9FFF) ||
         (code >= 0x20000 && code <= 0x323AF);
}

std::string only_account_letters(std::string_view name) {
  std::string letters;
  while (!name.empty()) {
    const text::Character next = text::first_character(name);
    const auto first_byte = static_cast<unsigned char>(name[0]);
    if (is_chinese(next.code) || text::is_letter(first_byte) || text::is_digit(first_byte) ||
        first_byte == '_')
      letters += name.substr(0, next.size);
    name.remove_prefix(next.size);
  }
  return letters;
}

}  // namespace

bool is_account_name(std::string_view account) {
  const std::size_t length = count_characters(account);
  const std::size_t least = length < account.size() ? 2 : 3;
  return length >= least && length <= 32 && only_account_letters(account) == account;
}

std::string account_letters_of(std::string_view name) {
  return only_account_letters(folded(name));
}

std::string checked_name(std::string_view name, const words::WordList& words) {
  name = text::trim(name);
  if (!has_visible_character(name) || count_characters(name) > kMaxNameCharacters ||
      has_control_character(name)) {
    throw Refusal(
        Code::bad_request,
        fmt::format("A name has 1 to {} characters, and no control characters.", kMaxNameCharacters),
        "bad_name");
  }
  return unless_listed(name, words);
}

std::string checked_account_name(std::string_view account, const words::WordList& words) {
  if (!is_account_name(account)) {
    throw Refusal(Code::bad_request,
                  "An account name has 3 to 32 letters, digits or _, or 2 to 32 Chinese characters.",
                  "bad_account");
  }
  return unless_listed(account, words);
}

std::string checked_email(std::string_view email) {
  std::string plain = folded(text::trim(email));
  if (!integrations::is_email(plain))
    throw Refusal(Code::bad_request, "That is no email address.", "bad_email");
  return plain;
}

void require_free_name(store::Sql& sql, std::string_view name, const std::string& for_user_id) {
  if (holder_of_name(sql, name).value_or(for_user_id) != for_user_id)
    throw Refusal(Code::conflict, "That name is taken.", "name_taken");
}

std::string first_nickname(store::Sql& sql, const std::string& user_id, const std::string& wanted,
                           Ms now_ms) {
  constexpr std::size_t kSuffixCharacters = 5;
  const Account account = get_account(sql, user_id);
  const std::string& stem = now_ms < account.muted_until ? account.user.name : wanted;
  std::string name = stem;
  while (holder_of_name(sql, name)) {
    name = std::string(first_characters(stem, kMaxNameCharacters - kSuffixCharacters)) + '_' +
           random_word(kSuffixCharacters - 1);
  }
  return name;
}

std::string random_name() {
  return fmt::format("棋友{:04}", random_below(10000));
}

std::string builtin_avatar(std::uint32_t number) {
  return fmt::format("builtin:{}", number);
}

}  // namespace qiguan::accounts
