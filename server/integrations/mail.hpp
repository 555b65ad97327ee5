#pragma once

#include <string>
#include <string_view>

#include "server/base/refusal.hpp"

namespace qiguan::integrations {

struct MailSettings {
  std::string smtp_url;  // smtp://HOST:PORT or smtps://HOST:PORT, perhaps with USER:PASSWORD@
  std::string from;      // `address` or `Name <address>`; if empty, the login when that is an address
  std::string user;
  std::string password;
  std::string ca_file;  // trusted instead of the system's authorities
};

struct Mail {
  std::string to;
  std::string subject;
  std::string text;
};

// The server works, but has no such recipient.
struct RecipientRefused : Unavailable {
  using Unavailable::Unavailable;
};

// A plain ASCII address of at most 254 bytes, with a dot in its domain.
bool is_email(std::string_view address);

// Blocks for at most 20 s. Throws Unavailable, whose cause holds no secret.
// Uses TLS whenever the server offers it, and sends a login without it only to this machine. The
// certificate is verified, unless the server is on this machine and there is neither a login nor `ca_file`.
void send_mail(const MailSettings& settings, const Mail& mail);
// Likewise, but it only connects and logs in.
void greet_mail_server(const MailSettings& settings);

}  // namespace qiguan::integrations
