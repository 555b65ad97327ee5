#include "server/features/accounts/mail_codes.hpp"

#include <array>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "server/base/random.hpp"
#include "server/features/accounts/secrets.hpp"

namespace qiguan::accounts {
namespace {

struct Wording {
  std::string_view key;
  std::string_view chinese;
  std::string_view english;
};

const Wording& wording_of(CodeSubject::Purpose purpose) {
  static constexpr std::array<Wording, 3> kWordings{{
      {"register", "注册账号", "register"},
      {"bind", "绑定邮箱", "bind this address"},
      {"reset", "重设密码", "reset your password"},
  }};
  return kWordings[static_cast<std::size_t>(purpose)];
}

struct SiteName {
  explicit SiteName(const std::string& own)
      : chinese(own.empty() ? "棋馆" : own), english(own.empty() ? "qiguan" : own) {}
  std::string chinese;
  std::string english;
};

integrations::Mail mail_with(const std::string& digits, const Wording& wording, const SiteName& site,
                             const std::string& email, Ms code_ms) {
  return {
      email, fmt::format("{}验证码 / Your {} code", site.chinese, site.english),
      fmt::format("{0}\n\n这是您在{4}{1}的验证码，{3} 分钟内有效。如非本人操作，请忽略此邮件。\n\n"
                  "Use this code within {3} minutes to {2}.\nIf you did not ask for it, ignore this mail.\n",
                  digits, wording.chinese, wording.english, code_ms / kMinuteMs, site.chinese)};
}

// It holds nothing that the user chose, as whoever made the change could then write to the owner.
integrations::Mail notice_of_new_address(const SiteName& site, const std::string& email, Ms wait_ms) {
  return {email, fmt::format("{}账号的邮箱已更换 / Your {} email was changed", site.chinese, site.english),
          wait_ms == 0
              ? fmt::format("您的{}账号已凭密码改绑其他邮箱。如非本人操作，请立即修改密码或联系管理员。\n\n"
                            "Your {} account was given another email address, with its password.\n"
                            "If that was not you, change the password now, or ask an admin.\n",
                            site.chinese, site.english)
              : fmt::format("您的{1}账号已改绑其他邮箱。如非本人操作，请在 {0} "
                            "天内用本邮箱重设密码（登录页的“忘记密码”），"
                            "即可恢复本邮箱，并退出所有设备。\n\n"
                            "Your {2} account was given another email address.\n"
                            "If that was not you, reset your password with this address within {0} days.\n"
                            "That binds this address again, and logs out every device.\n",
                            wait_ms / kDayMs, site.chinese, site.english)};
}

Refusal wrong_code() {
  return {Code::forbidden, "That code is wrong, or no longer valid.", "wrong_code"};
}

}  // namespace

std::string CodeSubject::key() const {
  return fmt::format("{}:{}", wording_of(purpose).key, owner);
}

Task<> MailCodes::admit(CodeSubject::Purpose purpose, std::string email, std::string client_address) {
  if (mail_.smtp_url.empty()) {
    throw Refusal(Code::unavailable, "This site sends no mail: its operator has not set mail.smtp_url.",
                  "mail_not_configured");
  }
  co_await throttle_.take("mail from " + client_address, 100, kHourMs);
  // One address can't use up what a recipient may get.
  const std::string recipient = std::string(wording_of(purpose).key) + ' ' + email;
  co_await throttle_.take("mail " + client_address + ' ' + recipient, 3, 5 * kMinuteMs);
  co_await throttle_.take("day's mail " + client_address + ' ' + recipient, 8, kDayMs);
  co_await throttle_.take("all mail " + recipient, 24, kDayMs);
}

Task<> MailCodes::send(CodeSubject subject, std::string email) {
  const std::string digits = fmt::format("{:06}", random_below(1'000'000));
  const MailCode code{subject.key(), email, quick_hash(subject.key() + digits), 0,
                      clock_.wall_ms() + code_ms_};
  co_await database_.write([&](store::Sql& sql) { save_code(sql, code); });
  integrations::Mail mail =
      mail_with(digits, wording_of(subject.purpose), SiteName(site_name_), email, code_ms_);
  co_await deliver(std::move(mail));
}

Task<> MailCodes::tell_of_new_address(const std::string& former_email, Ms wait_ms) {
  return deliver(notice_of_new_address(SiteName(site_name_), former_email, wait_ms));
}

Task<> MailCodes::deliver(integrations::Mail mail) {
  try {
    co_await mailer_.run([&] { send_mail(mail_, mail); });
  } catch (const integrations::RecipientRefused& error) {
    spdlog::warn("A mail was not sent: {}", error.what());
    throw Refusal(Code::bad_request, "The mail server takes no mail for that address.", "email_refused");
  } catch (const Unavailable& error) {
    spdlog::error("A mail was not sent: {}", error.what());
    throw;
  }
}

Task<MailCode> MailCodes::guess(CodeSubject subject, std::string digits, std::string client_address) {
  co_await throttle_.take("codes from " + client_address, 200, kHourMs);
  const std::string hash = quick_hash(subject.key() + digits);
  auto code = co_await database_.write([&](store::Sql& sql) {
    auto found = find_code(sql, subject.key());
    if (!found || found->code_hash == hash) return found;
    ++found->guesses < kMaxGuesses ? save_code(sql, *found) : erase_code(sql, found->subject);
    return decltype(found)();
  });
  if (!code) throw wrong_code();
  if (code->expires_at <= clock_.wall_ms())
    throw Refusal(Code::expired, "That code has expired; ask for another.");
  co_return std::move(*code);
}

void MailCodes::use_up(store::Sql& sql, const MailCode& code) {
  const auto standing = find_code(sql, code.subject);
  if (!standing || standing->code_hash != code.code_hash) throw wrong_code();
  erase_code(sql, code.subject);
}

}  // namespace qiguan::accounts
