#pragma once

#include <string>

#include "server/rpc/fields.hpp"
#include "server/words/word_list.hpp"

// These throw Refusal as Fields does.

namespace qiguan::accounts {

std::string read_name(const rpc::Fields& fields, const words::WordList& words);
std::string read_email(const rpc::Fields& fields);
std::string read_code(const rpc::Fields& fields);
// From `password`, which must be fit to be set.
std::string read_new_password(const rpc::Fields& fields);
// One to be checked.
std::string read_password(const rpc::Fields& fields, const char* name);

}  // namespace qiguan::accounts
