#include "server/integrations/mail.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <memory>
#include <vector>

#include "common/text/strings.hpp"
#include "server/base/refusal.hpp"
#include "server/integrations/mail_message.hpp"
#include "server/integrations/transfer.hpp"

namespace qiguan::integrations {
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

// Keeps the start of the server's 4xx and 5xx replies, which libcurl hands over line by line.
std::size_t take_complaint(char* bytes, std::size_t, std::size_t count, void* kept) {
  constexpr std::size_t kMaxComplaintBytes = 500;
  auto& complaint = *static_cast<std::string*>(kept);
  const std::string_view line = text::trim({bytes, count});
  if ((line.starts_with('4') || line.starts_with('5')) && complaint.size() < kMaxComplaintBytes) {
    if (!complaint.empty()) complaint += ' ';
    for (const char byte : line) complaint += byte >= ' ' && byte <= '~' ? byte : '?';
  }
  return count;
}

// Servers also answer RCPT with what is the operator's fault: a login that is needed (530), relaying (554),
// or another policy (5.7.x), and a sender that is unknown (5.1.0, 5.1.7, 5.1.8).
bool blames_recipient(std::string_view reply) {
  const auto is_among = [](std::string_view part, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return part.starts_with(start); });
  };
  return is_among(reply, {"501", "550", "551", "552", "553"}) &&
         !is_among(reply.substr(std::min<std::size_t>(4, reply.size())), {"5.7.", "5.1.0", "5.1.7", "5.1.8"});
}

// One connection to the mail server, with its TLS and login.
class MailSession {
 public:
  explicit MailSession(const MailSettings& settings) : MailSession(settings, url_of(settings)) {}

  const Sender& sender() const { return sender_; }
  Transfer& transfer() { return transfer_; }

  void perform(const std::string& failure) {
    const CURLcode result = transfer_.perform();
    if (result == CURLE_OK) return;
    const std::string cause = cause_.front() != '\0' ? cause_.data() : curl_easy_strerror(result);
    const std::string message = failure + ": " + cause + servers_words();
    if (cause.starts_with("RCPT") && blames_recipient(complaint_)) throw RecipientRefused(message);
    throw Unavailable(message);
  }

 private:
  std::string servers_words() const {
    const auto is_echoed = [&](const std::string& secret) {
      return complaint_.find(secret) != std::string::npos;
    };
    if (complaint_.empty() || std::ranges::any_of(secrets_, is_echoed)) return {};
    return "; the server said: " + complaint_;
  }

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
      // Left to itself, libcurl picks GSSAPI where it is offered, and fails for want of a Kerberos ticket.
      transfer_.set(CURLOPT_LOGIN_OPTIONS, "AUTH=PLAIN;AUTH=LOGIN;AUTH=CRAM-MD5");
    }
    if (!password.empty())
      secrets_ = {password, to_base64(password), to_base64('\0' + user + '\0' + password)};
    const bool needs_tls = !user.empty() && !url.is_loopback;
    transfer_.set(CURLOPT_USE_SSL, static_cast<long>(needs_tls ? CURLUSESSL_ALL : CURLUSESSL_TRY));
    if (!settings.ca_file.empty()) {
      transfer_.set(CURLOPT_CAINFO, settings.ca_file.c_str());
      transfer_.set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
    } else if (url.is_loopback && user.empty()) {
      // A stock Postfix has a certificate of its own making, and nothing leaves the machine.
      transfer_.set(CURLOPT_SSL_VERIFYPEER, 0L);
      transfer_.set(CURLOPT_SSL_VERIFYHOST, 0L);
    }
    transfer_.set(CURLOPT_HEADERFUNCTION, take_complaint);
    transfer_.set(CURLOPT_HEADERDATA, &complaint_);
    transfer_.set(CURLOPT_ERRORBUFFER, cause_.data());
  }

  std::array<char, CURL_ERROR_SIZE> cause_{};
  std::string complaint_;
  std::vector<std::string> secrets_;  // the password in each form in which it is sent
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

}  // namespace qiguan::integrations
