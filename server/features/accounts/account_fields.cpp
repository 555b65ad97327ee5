#include "server/features/accounts/account_fields.hpp"

#include <algorithm>

#include "common/text/strings.hpp"
#include "server/features/accounts/names.hpp"
#include "server/features/accounts/secrets.hpp"

namespace qiguan::accounts {

std::string read_name(const rpc::Fields& fields, const words::WordList& words) {
  return checked_name(fields.text("name", rpc::Fields::kAnyLength), words);
}

std::string read_email(const rpc::Fields& fields) {
  return checked_email(fields.text("email"));
}

std::string read_code(const rpc::Fields& fields) {
  std::string code = fields.text("code");
  if (code.size() != 6 || !std::ranges::all_of(code, text::is_digit))
    throw fields.must_be("code", "a string of 6 digits");
  return code;
}

std::string read_new_password(const rpc::Fields& fields) {
  std::string password = fields.text("password", rpc::Fields::kAnyLength);
  check_password(password);
  return password;
}

std::string read_password(const rpc::Fields& fields, const char* name) {
  return fields.text(name, 1024);
}

}  // namespace qiguan::accounts
