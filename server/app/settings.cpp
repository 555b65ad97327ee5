#include "server/app/settings.hpp"

#include <algorithm>
#include <array>
#include <sstream>
#include <stdexcept>

#include <fmt/format.h>

#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"
#include "server/base/time_zone.hpp"
#include "server/base/unicode.hpp"
#include "server/net/origin.hpp"

namespace qiguan::app {
namespace {

using Text = std::string_view;

std::int64_t number(Text value, std::int64_t least, std::int64_t most) {
  const auto parsed = text::whole_number(value);
  if (!parsed || *parsed < static_cast<std::size_t>(least) || *parsed > static_cast<std::size_t>(most)) {
    throw std::invalid_argument(
        fmt::format("it must be a whole number from {} to {}, not \"{}\"", least, most, value));
  }
  return static_cast<std::int64_t>(*parsed);
}

Ms duration(Text value, Ms least = 0) {
  return number(value, least, 3650 * kDayMs);
}

std::string one_of(Text value, std::initializer_list<Text> words) {
  std::string word = text::lower_case(value);
  if (std::count(words.begin(), words.end(), word) > 0) return word;
  throw std::invalid_argument(fmt::format("it must be one of {}, not \"{}\"", fmt::join(words, ", "), value));
}

bool yes_or_no(Text value) {
  return one_of(value, {"true", "false"}) == "true";
}

// Empty leaves it off.
std::string url(Text value, const std::string& scheme) {
  const auto has_host_after = [&](const std::string& start) {
    return value.starts_with(start) && value != start;
  };
  if (!value.empty() && !has_host_after(scheme + "://") && !has_host_after(scheme + "s://")) {
    throw std::invalid_argument(fmt::format("it must have the form {0}://HOST or {0}s://HOST", scheme));
  }
  while (value.ends_with('/')) value.remove_suffix(1);
  return std::string(value);
}

// Empty leaves the system's.
std::string time_zone(Text value) {
  if (value.empty() || is_time_zone(value)) return std::string(value);
  throw std::invalid_argument(
      fmt::format("it must be an IANA name such as Asia/Shanghai, not \"{}\"", value));
}

std::string folder(Text value) {
  if (value.empty()) throw std::invalid_argument("it must name a folder");
  return std::string(value);
}

std::optional<store::Address> store_address(Text value, store::Address (*parse)(Text)) {
  return value.empty() ? std::nullopt : std::optional(parse(value));
}

void set_listen(Settings& settings, Text value) {
  const std::size_t colon = value.rfind(':');
  const auto port = colon == Text::npos ? std::nullopt : text::whole_number(value.substr(colon + 1));
  if (colon == 0 || !port || *port > 65535) {
    throw std::invalid_argument(fmt::format("it must be HOST:PORT, such as 0.0.0.0:8080, not \"{}\"", value));
  }
  Text host = value.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  settings.listen.host = host;
  settings.listen.port = static_cast<std::uint16_t>(*port);
}

// `read` gives nothing for an entry that is not `what`.
template <class Item>
std::vector<Item> list_of(Text value, Text what, std::optional<Item> (*read)(Text)) {
  std::vector<Item> items;
  std::istringstream list{std::string(value)};
  for (std::string entry; std::getline(list, entry, ',');) {
    const auto item = read(text::trim(entry));
    if (!item) throw std::invalid_argument(fmt::format("it must list {}, and \"{}\" is none", what, entry));
    items.push_back(*item);
  }
  return items;
}

void set_trusted_proxies(Settings& settings, Text value) {
  settings.listen.trusted_proxies =
      list_of(value, "IP addresses or ranges such as 10.0.0.0/8", net::address_range);
}

void set_allowed_origins(Settings& settings, Text value) {
  settings.listen.allowed_origins =
      list_of<std::string>(value, "origins such as https://club.example", [](Text entry) {
        return entry == "*" || entry == "null" ? std::string(entry) : net::origin_of(entry);
      });
}

std::string one_line(Text value, std::size_t max_characters) {
  if (!text::is_utf8(value) || value.find_first_of("\r\n") != Text::npos ||
      count_characters(value) > max_characters)
    throw std::invalid_argument(
        fmt::format("it must be one line of UTF-8, of {} characters at most", max_characters));
  return std::string(value);
}

void set_site_links(Settings& settings, Text value) {
  settings.site.identity.links = list_of<site::Link>(
      value, "a text and its address, such as \"Help https://club.example/help\"",
      [](Text entry) -> std::optional<site::Link> {
        const std::size_t blank = entry.rfind(' ');
        const Text address = entry.substr(blank + 1);
        if (blank == Text::npos || !(address.starts_with("https://") || address.starts_with("http://") ||
                                     address.starts_with("mailto:") || address.starts_with('/')))
          return std::nullopt;
        site::Link link;
        link.text = one_line(text::trim(entry.substr(0, blank)), 100);
        link.url = one_line(address, 500);
        return link;
      });
}

void set_legal_page(Settings& settings, std::string& file, Text value) {
  file = value;
  const site::Identity& identity = settings.site.identity;
  settings.accounts.needs_consent = !identity.terms_file.empty() || !identity.privacy_file.empty();
}

void set_frame_bytes(Settings& settings, Text value) {
  constexpr std::size_t kRestOfRequest = 4 * library::kIb;
  settings.listen.frame_bytes = number(value, 8 * library::kIb, library::kMib);
  const std::size_t in_base64 = (settings.listen.frame_bytes - kRestOfRequest) / 4 * 3;
  settings.library.chunk_bytes = std::min(library::kMaxChunkBytes, in_base64);
}

void set_library_battles(Settings& settings, Text value) {
  const std::string word = one_of(value, {"none", "rated", "all"});
  using enum library::Battles;
  settings.library.battles = word == "all" ? all : word == "rated" ? rated : none;
}

std::int64_t how_many(Text value) {
  return number(value, 1, 100'000'000);
}

// The time between two, when there may be that many in `span_ms`.
Ms interval(Text value, Ms span_ms) {
  return span_ms / number(value, 1, span_ms);
}

struct Setting {
  Text key;
  void (*set)(Settings&, Text);
};

// config/qiguan.example.toml explains each.
constexpr auto kSettingsTable = std::to_array<Setting>({
    {"server.listen", set_listen},
    {"server.workers", [](Settings& s, Text v) { s.workers = number(v, 1, 256); }},
    {"server.data", [](Settings& s, Text v) { s.data = folder(v); }},
    {"server.redis", [](Settings& s, Text v) { s.redis = store_address(v, store::parse_redis_url); }},
    {"server.mysql", [](Settings& s, Text v) { s.mysql = store_address(v, store::parse_mysql_url); }},
    {"server.public_url", [](Settings& s, Text v) { s.rpc.public_url = url(v, "http"); }},
    {"server.trusted_proxies", set_trusted_proxies},
    {"server.allowed_origins", set_allowed_origins},
    {"server.web_dir", [](Settings& s, Text v) { s.web_dir = v; }},
    {"server.heartbeat_ms", [](Settings& s, Text v) { s.listen.heartbeat_ms = duration(v, 10); }},
    {"site.time_zone", [](Settings& s, Text v) { s.time_zone = time_zone(v); }},
    {"site.name", [](Settings& s, Text v) { s.accounts.site_name = s.site.identity.name = one_line(v, 40); }},
    {"site.footer", [](Settings& s, Text v) { s.site.identity.footer = one_line(v, 500); }},
    {"site.links", set_site_links},
    {"site.contact", [](Settings& s, Text v) { s.site.identity.contact = one_line(v, 200); }},
    {"site.logo", [](Settings& s, Text v) { s.site.identity.logo_file = v; }},
    {"site.terms_file", [](Settings& s, Text v) { set_legal_page(s, s.site.identity.terms_file, v); }},
    {"site.privacy_file", [](Settings& s, Text v) { set_legal_page(s, s.site.identity.privacy_file, v); }},
    {"site.public_dir", [](Settings& s, Text v) { s.site.identity.public_dir = v; }},
    {"site.keep_days", [](Settings& s, Text v) { s.keep_activity_ms = number(v, 0, 3650) * kDayMs; }},
    {"backup.every_ms",
     [](Settings& s, Text v) { s.backup.every_ms = v == "0" ? 0 : duration(v, kSecondMs); }},
    {"backup.keep", [](Settings& s, Text v) { s.backup.keep = number(v, 1, 1000); }},
    {"backup.folder", [](Settings& s, Text v) { s.backup.folder = v; }},
    {"rooms.countdown_ms", [](Settings& s, Text v) { s.rooms.countdown_ms = duration(v); }},
    {"rooms.grace_ms", [](Settings& s, Text v) { s.rooms.grace_ms = duration(v); }},
    {"rooms.idle_ms", [](Settings& s, Text v) { s.rooms.idle_ms = duration(v, 100); }},
    {"rooms.empty_ms", [](Settings& s, Text v) { s.rooms.empty_ms = duration(v); }},
    {"rooms.kick_ms", [](Settings& s, Text v) { s.rooms.kick_ms = duration(v); }},
    {"rooms.offer_cooldown_ms", [](Settings& s, Text v) { s.rooms.offer_cooldown_ms = duration(v); }},
    {"rooms.lag_quota_ms", [](Settings& s, Text v) { s.rooms.lag_quota_ms = duration(v); }},
    {"rooms.invite_ms", [](Settings& s, Text v) { s.invite_ms = duration(v, 1); }},
    {"accounts.registration", [](Settings& s, Text v) { s.accounts.registration = yes_or_no(v); }},
    {"accounts.token_ms", [](Settings& s, Text v) { s.accounts.token_ms = duration(v, 1); }},
    {"accounts.code_ms", [](Settings& s, Text v) { s.accounts.code_ms = duration(v, 1); }},
    {"accounts.purge_every_ms", [](Settings& s, Text v) { s.accounts.purge_every_ms = duration(v, 100); }},
    {"archive.pack_every_ms",
     [](Settings& s, Text v) { s.archive.pack_every_ms = v == "0" ? 0 : duration(v, 100); }},
    {"archive.keep_guest_days",
     [](Settings& s, Text v) { s.archive.keep_guests_ms = number(v, 0, 3650) * kDayMs; }},
    {"archive.keep_bot_days",
     [](Settings& s, Text v) { s.archive.keep_bots_ms = number(v, 0, 3650) * kDayMs; }},
    {"cluster.lease_ms", [](Settings& s, Text v) { s.lease_ms = duration(v, 100); }},
    {"cluster.wait_replicas", [](Settings& s, Text v) { s.wait_replicas = number(v, 0, 16); }},
    {"limits.enabled", [](Settings& s, Text v) { s.rpc.limits_enabled = yes_or_no(v); }},
    {"limits.rooms", [](Settings& s, Text v) { s.max_rooms = how_many(v); }},
    {"limits.connections", [](Settings& s, Text v) { s.listen.connections = how_many(v); }},
    {"limits.connections_per_address",
     [](Settings& s, Text v) { s.listen.connections_per_address = how_many(v); }},
    {"limits.guests_per_address", [](Settings& s, Text v) { s.accounts.guests_per_address = how_many(v); }},
    {"limits.handshake_ms", [](Settings& s, Text v) { s.listen.handshake_ms = duration(v, 100); }},
    {"limits.login_ms", [](Settings& s, Text v) { s.rpc.limits.login_ms = duration(v, 100); }},
    {"limits.frame_bytes", set_frame_bytes},
    {"limits.json_depth", [](Settings& s, Text v) { s.rpc.limits.json_depth = number(v, 4, 256); }},
    {"limits.outgoing_bytes",
     [](Settings& s, Text v) { s.listen.outgoing_bytes = number(v, 1 << 16, 1 << 30); }},
    {"limits.open_requests", [](Settings& s, Text v) { s.rpc.limits.open_requests = how_many(v); }},
    {"limits.input_bytes_per_second",
     [](Settings& s, Text v) { s.rpc.limits.input_bytes = number(v, 1 << 14, 1 << 30); }},
    {"limits.http_per_second",
     [](Settings& s, Text v) { s.rpc.limits.http.every_ms = interval(v, kSecondMs); }},
    {"limits.http_burst", [](Settings& s, Text v) { s.rpc.limits.http.burst = how_many(v); }},
    {"limits.requests_per_second",
     [](Settings& s, Text v) { s.rpc.limits.requests.every_ms = interval(v, kSecondMs); }},
    {"limits.request_burst", [](Settings& s, Text v) { s.rpc.limits.requests.burst = how_many(v); }},
    {"limits.logins_per_minute",
     [](Settings& s, Text v) { s.rpc.limits.logins.every_ms = interval(v, kMinuteMs); }},
    {"limits.login_burst", [](Settings& s, Text v) { s.rpc.limits.logins.burst = how_many(v); }},
    {"limits.chat_per_minute",
     [](Settings& s, Text v) { s.rpc.limits.chat.every_ms = interval(v, kMinuteMs); }},
    {"limits.chat_burst", [](Settings& s, Text v) { s.rpc.limits.chat.burst = how_many(v); }},
    {"limits.uploads", [](Settings& s, Text v) { s.library.max_uploads = how_many(v); }},
    {"limits.upload_bytes", [](Settings& s, Text v) { s.library.upload_bytes = number(v, 1, 1 << 30); }},
    {"log.level", [](Settings& s, Text v) { s.log_level = one_of(v, {"debug", "info", "warn", "error"}); }},
    {"mail.smtp_url", [](Settings& s, Text v) { s.accounts.mail.smtp_url = url(v, "smtp"); }},
    {"mail.from", [](Settings& s, Text v) { s.accounts.mail.from = v; }},
    {"mail.user", [](Settings& s, Text v) { s.accounts.mail.user = v; }},
    {"mail.password", [](Settings& s, Text v) { s.accounts.mail.password = v; }},
    {"mail.ca_file", [](Settings& s, Text v) { s.accounts.mail.ca_file = v; }},
    {"qq.app_id", [](Settings& s, Text v) { s.accounts.qq.app_id = v; }},
    {"qq.app_key", [](Settings& s, Text v) { s.accounts.qq.app_key = v; }},
    {"qq.base_url", [](Settings& s, Text v) { s.accounts.qq.base_url = url(v, "http"); }},
    {"chat.words_file", [](Settings& s, Text v) { s.words_file = v; }},
    {"library.battles", set_library_battles},
    {"computer.threads", [](Settings& s, Text v) { s.computer.threads = number(v, 0, 256); }},
    {"computer.think_ms", [](Settings& s, Text v) { s.computer.think_ms = number(v, 1, kMinuteMs); }},
    {"computer.pace_ms", [](Settings& s, Text v) { s.computer.pace_ms = number(v, 0, kMinuteMs); }},
    {"computer.review_ms", [](Settings& s, Text v) { s.computer.review_ms = number(v, 1, 3000); }},
    {"computer.duels", [](Settings& s, Text v) { s.computer.duels = number(v, 0, 100); }},
    {"computer.engine", [](Settings& s, Text v) { s.computer.engine.program = v; }},
    {"computer.engine_options",
     [](Settings& s, Text v) { s.computer.engine.options = computer::parse_uci_options(v); }},
});

}  // namespace

std::vector<std::string_view> setting_keys() {
  std::vector<std::string_view> keys;
  keys.reserve(kSettingsTable.size());
  for (const Setting& setting : kSettingsTable) keys.push_back(setting.key);
  return keys;
}

void set(Settings& settings, std::string_view key, std::string_view value) {
  const auto* setting = std::find_if(kSettingsTable.begin(), kSettingsTable.end(), [&](const Setting& known) {
    return text::equal_ignoring_case(known.key, key);
  });
  if (setting == kSettingsTable.end())
    throw std::invalid_argument(fmt::format("there is no setting {}", key));
  try {
    setting->set(settings, text::trim(value));
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("{} is wrong: {}", setting->key, error.what()));
  }
}

}  // namespace qiguan::app
