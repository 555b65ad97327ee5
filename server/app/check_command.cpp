#include "server/app/check_command.hpp"

#include <iostream>
#include <optional>

#include <fmt/core.h>

#include "server/features/computer/uci_engine.hpp"
#include "server/maintenance/checks.hpp"
#include "server/rpc/client_files.hpp"
#include "server/words/word_file.hpp"

namespace qiguan::app {
namespace {

using maintenance::Findings;

bool shows_secret_to_all(const std::string& file) {
  using std::filesystem::perms;
  if (!std::filesystem::is_regular_file(file)) return false;
  if ((std::filesystem::status(file).permissions() & perms::others_read) == perms::none) return false;
  const Settings own = settings_in_file(file);
  return (own.mysql && own.mysql->has_password()) || (own.redis && own.redis->has_password()) ||
         !own.accounts.mail.password.empty() || own.accounts.mail.smtp_url.find('@') != std::string::npos ||
         !own.accounts.qq.app_key.empty();
}

void check_choices(const Settings& settings, const std::string& file, Findings& findings) {
  findings.ok(file.empty() ? "they are valid, and no file was named with --config" : file + " is valid");
  if (shows_secret_to_all(file))
    findings.warn(fmt::format("every user of this machine can read the secrets in {}; use chmod o-r", file));
  if (!settings.rpc.limits_enabled)
    findings.warn("limits.enabled is false, so nothing slows floods or password guessing");
  if (settings.rpc.public_url.starts_with("https:") && settings.listen.trusted_proxies.empty()) {
    findings.warn(
        "server.public_url implies a proxy, but server.trusted_proxies is empty, so all users share the "
        "limits of "
        "one address");
  }
}

void check_listening(const net::ListenOptions& options, Findings& findings) {
  const std::string address = fmt::format("{}:{}", options.host, options.port);
  try {
    net::reserve_port(options);  // without listening, so it is in no server's way
    findings.ok(address + " is free");
  } catch (const net::AddressInUse&) {
    findings.warn(address + " is in use, which is right only if this site is running");
  }
}

void check_named_files(const Settings& settings, Findings& findings) {
  if (!settings.words_file.empty()) {
    findings.about("words", [&] {
      const std::size_t count = words::read_word_file(settings.words_file).size();
      findings.ok(fmt::format("{} has {} words", settings.words_file, count));
    });
  }
  if (!settings.web_dir.empty()) {
    findings.about("client", [&] {
      const rpc::ClientFiles loaded(settings.web_dir);
      findings.ok(settings.web_dir + " can be served");
    });
  }
  if (!settings.computer.engine.program.empty()) {
    findings.about("engine",
                   [&] { findings.ok(computer::UciEngine(settings.computer.engine).name() + " answers"); });
  }
}

void check_mail(const integrations::MailSettings& settings, const std::string& mail_to, Findings& findings) {
  if (settings.smtp_url.empty()) {
    if (!mail_to.empty()) return findings.error("--mail-to needs mail.smtp_url");
    return findings.ok("it is off, so only an admin can reset a password");
  }
  if (mail_to.empty()) {
    greet_mail_server(settings);
    return findings.ok("the server answers; --mail-to ADDRESS tries a mail");
  }
  send_mail(settings, {mail_to, "qiguan: a test", "`qiguan check` sent this, so the site's mail works.\n"});
  findings.ok("the server took a test mail to " + mail_to);
}

}  // namespace

bool run_check(const SettingSources& sources, const std::string& mail_to) {
  Findings findings(std::cout);
  std::optional<Settings> settings;
  findings.about("settings",
                 [&] { check_choices(settings.emplace(load_settings(sources)), sources.file, findings); });
  if (!settings) return false;

  findings.about("listen", [&] { check_listening(settings->listen, findings); });
  check_named_files(*settings, findings);
  if (settings->redis && settings->mysql) {
    check_redis(*settings->redis, settings->wait_replicas, findings);
    check_mysql(*settings->mysql, {settings->data}, findings);
  } else {
    check_data_folder({settings->data}, findings);
  }
  findings.about("mail", [&] { check_mail(settings->accounts.mail, mail_to, findings); });
  return !findings.any_error();
}

}  // namespace qiguan::app
