#pragma once

#include <ctime>
#include <string>
#include <string_view>

#include "server/integrations/mail.hpp"

namespace qiguan::integrations {

struct Sender {
  std::string name;  // may be empty
  std::string address;
};

// The mail as it travels (RFC 5322). Both addresses must have been checked. The text is quoted-printable:
// 8-bit text would need BODY=8BITMIME, which libcurl can't send, and a code stays readable in a mail catcher.
std::string compose_message(const Sender& sender, const Mail& mail, std::time_t now);

std::string to_base64(std::string_view bytes);

}  // namespace qiguan::integrations
