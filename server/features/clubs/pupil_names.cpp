#include "server/features/clubs/pupil_names.hpp"

#include <string_view>

#include "server/base/random.hpp"
#include "server/base/unicode.hpp"
#include "server/features/accounts/account_table.hpp"
#include "server/features/accounts/names.hpp"
#include "server/features/clubs/club_table.hpp"

namespace qiguan::clubs {
namespace {

// Leaves room for digits that no number of namesakes uses up.
constexpr std::size_t kStemCharacters = 20;

std::string random_digits(std::size_t count) {
  constexpr std::string_view kDigits = "1579";  // none of 250, 38 or 4, with which a child would be teased
  std::string digits(count, '\0');
  for (char& digit : digits) digit = kDigits[random_below(kDigits.size())];
  return digits;
}

}  // namespace

PupilNames free_names_for(store::Sql& sql, const std::string& name) {
  const std::string account_stem(first_characters(accounts::account_letters_of(name), kStemCharacters));
  const std::string nickname_stem(first_characters(name, kStemCharacters));
  PupilNames names{account_stem, name};
  const auto are_free = [&] {
    return accounts::is_account_name(names.account) && !accounts::holder_of_name(sql, names.account) &&
           !accounts::holder_of_name(sql, names.nickname);
  };
  for (std::size_t tries = 0; !are_free(); ++tries) {
    const std::string digits = random_digits(2 + tries / 2);
    names.account = account_stem + digits;
    names.nickname = nickname_stem + digits;
  }
  return names;
}

bool may_share_name(store::Sql& sql, const std::string& name) {
  const std::optional<std::string> holder = accounts::holder_of_name(sql, name);
  return !holder || is_pupil(sql, *holder);
}

}  // namespace qiguan::clubs
