#pragma once

#include <ctime>
#include <string>

#include "server/outside/mail.hpp"

namespace qiguan::outside {

struct Sender {
  std::string name;  // may be empty
  std::string address;
};

// The mail as it travels (RFC 5322). Both addresses must have been checked. The text stays plain UTF-8, so
// that a code can be read in any mail catcher.
std::string compose_message(const Sender& sender, const Mail& mail, std::time_t now);

}  // namespace qiguan::outside
