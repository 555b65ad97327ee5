#include "server/outside/mail.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <memory>

#include "common/text/strings.hpp"
#include "server/base/refusal.hpp"
#include "server/outside/mail_message.hpp"
#include "server/outside/transfer.hpp"

namespace qiguan::outside {
namespace {

constexpr std::size_t kMaxAddressBytes = 254;
constexpr std::size_t kMaxLocalPartBytes = 64;
constexpr std::chrono::seconds kMailTimeout{20};

// Runs of letters, digits and `signs`, with single dots between them.
bool is_dotted(std::string_view part, std::string_view signs) {
  const auto allowed = [&](char byte) {
    return text::is_letter(byte) || text::is_digit(byte) || byte == '.' ||
           signs.find(byte) != std::string_view::npos;
  };
  return !part.empty() && part.front() != '.' && part.back() != '.' &&
         part.find("..") == std::string_view::npos && std::ranges::all_of(part, allowed);
}

bool is_mailbox(std::string_view address) {
  const std::size_t at = address.find('@');
  return at <= kMaxLocalPartBytes && address.size() <= kMaxAddressBytes &&
         is_dotted(address.substr(0, at), "!#$%&'*+-/=?^_`{|}~") && is_dotted(address.substr(at + 1), "-");
}

Sender sender_of(std::string_view from, const std::string& user) {
  from = text::trim(from);
  if (from.empty()) return {.address = is_email(user) ? user : "qiguan@localhost"};
  Sender sender{.address = std::string(from)};
  if (const std::size_t open = from.rfind('<'); open != std::string_view::npos && from.back() == '>') {
    std::string_view name = text::trim(from.substr(0, open));
    if (name.size() > 1 && name.front() == '"' && name.back() == '"') name = name.substr(1, name.size() - 2);
    sender = {std::string(name), std::string(from.substr(open + 1, from.size() - open - 2))};
  }
  if (!is_mailbox(sender.address)) throw Unavailable("the mail's sender must be ADDRESS or NAME <ADDRESS>");
  return sender;
}

std::size_t give_message(char* buffer, std::size_t, std::size_t room, void* unsent) {
  auto& rest = *static_cast<std::string_view*>(unsent);
  const std::size_t count = rest.copy(buffer, room);
  rest.remove_prefix(count);
  return count;
}

// One connection to the mail server, with its TLS and login.
class MailSession {
 public:
  explicit MailSession(const MailSettings& settings) : MailSession(settings, url_of(settings)) {}

  const Sender& sender() const { return sender_; }
  Transfer& transfer() { return transfer_; }

  void perform(const std::string& failure) {
    if (const CURLcode result = transfer_.perform(); result != CURLE_OK)
      throw Unavailable(failure + ": " +
                        (cause_.front() != '\0' ? cause_.data() : curl_easy_strerror(result)));
  }

 private:
  static Url url_of(const MailSettings& settings) {
    const auto url = parse_url(settings.smtp_url);
    if (url && (url->scheme == "smtp" || url->scheme == "smtps")) return *url;
    throw Unavailable("the mail server's URL must be smtp://HOST:PORT or smtps://HOST:PORT");
  }

  MailSession(const MailSettings& settings, const Url& url) : transfer_(url, "smtp,smtps", kMailTimeout) {
    const std::string& user = settings.user.empty() ? url.user : settings.user;
    const std::string& password = settings.password.empty() ? url.password : settings.password;
    sender_ = sender_of(settings.from, user);
    if (!user.empty()) {
      transfer_.set(CURLOPT_USERNAME, user.c_str());
      transfer_.set(CURLOPT_PASSWORD, password.c_str());
    }
    const bool needs_tls = !user.empty() && !url.is_loopback;
    transfer_.set(CURLOPT_USE_SSL, static_cast<long>(needs_tls ? CURLUSESSL_ALL : CURLUSESSL_TRY));
    if (!settings.ca_file.empty()) {
      transfer_.set(CURLOPT_CAINFO, settings.ca_file.c_str());
      transfer_.set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
    }
    transfer_.set(CURLOPT_ERRORBUFFER, cause_.data());
  }

  std::array<char, CURL_ERROR_SIZE> cause_{};
  Sender sender_;
  Transfer transfer_;
};

}  // namespace

bool is_email(std::string_view address) {
  return is_mailbox(address) && address.find('.', address.find('@')) != std::string_view::npos;
}

void send_mail(const MailSettings& settings, const Mail& mail) {
  MailSession session(settings);
  if (!is_email(mail.to)) throw Unavailable("the mail's recipient is not an address");
  const std::string message = compose_message(session.sender(), mail, std::time(nullptr));
  std::string_view unsent = message;
  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> recipients(
      curl_slist_append(nullptr, mail.to.c_str()), curl_slist_free_all);

  Transfer& transfer = session.transfer();
  transfer.set(CURLOPT_MAIL_FROM, session.sender().address.c_str());
  transfer.set(CURLOPT_MAIL_RCPT, recipients.get());
  transfer.set(CURLOPT_UPLOAD, 1L);
  transfer.set(CURLOPT_READFUNCTION, give_message);
  transfer.set(CURLOPT_READDATA, &unsent);
  session.perform("the mail was not sent");
}

void greet_mail_server(const MailSettings& settings) {
  MailSession session(settings);
  session.transfer().set(CURLOPT_CUSTOMREQUEST, "NOOP");
  session.transfer().set(CURLOPT_NOBODY, 1L);
  session.perform("the mail server can't be used");
}

}  // namespace qiguan::outside
