#include "server/store/address.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "common/text/strings.hpp"

namespace qiguan::store {
namespace {

constexpr std::size_t kMaxSentinels = 9;

// Where the value of each goes.
using UrlOptions = std::map<std::string_view, std::string*>;

bool is_whole_number(std::string_view text, int base, unsigned& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  return error == std::errc() && end == text.data() + text.size();
}

// A % that starts no escape stands for itself, as people paste passwords unescaped.
std::string unescape(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned byte = 0;
    const bool escape =
        text[i] == '%' && i + 2 < text.size() && is_whole_number(text.substr(i + 1, 2), 16, byte);
    plain += escape ? static_cast<char>(byte) : text[i];
    if (escape) i += 2;
  }
  return plain;
}

// Removes and returns what follows the last `mark`.
std::string_view cut_tail(std::string_view& text, char mark) {
  const auto at = text.rfind(mark);
  if (at == std::string_view::npos) return {};
  const auto tail = text.substr(at + 1);
  text = text.substr(0, at);
  return tail;
}

// Removes and returns what precedes the first `mark`, or all if there is none.
std::string_view cut_head(std::string_view& text, char mark) {
  const auto head = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

// It ends at the last @, as a password may hold any character.
void cut_login(std::string_view& url, Address& address) {
  const auto at = url.rfind('@');
  if (at == std::string_view::npos) return;
  std::string_view login = url.substr(0, at);
  address.user = unescape(cut_head(login, ':'));
  address.password = unescape(login);
  url.remove_prefix(at + 1);
}

void cut_options(std::string_view& url, const UrlOptions& known) {
  std::string_view query = url;
  url = cut_head(query, '?');
  while (!query.empty()) {
    std::string_view option = cut_head(query, '&');
    const auto found = known.find(cut_head(option, '='));
    if (found == known.end()) {
      std::vector<std::string_view> names;
      names.reserve(known.size());
      for (const auto& entry : known) names.push_back(entry.first);
      throw std::invalid_argument(fmt::format("its options after ? can only be {}", fmt::join(names, ", ")));
    }
    if (option.empty() || !found->second->empty())
      throw std::invalid_argument(fmt::format("its option {} needs one value", found->first));
    // The next option may be a password, which would be logged as part of a file's name.
    if (found->first != "sentinel-password" && option.find('?') != std::string_view::npos)
      throw std::invalid_argument("its options must be joined by &, with ? only before the first");
    *found->second = unescape(option);
  }
}

UrlOptions options_of(TlsOptions& tls) {
  return {{"ssl-ca", &tls.ca_file}, {"ssl-cert", &tls.cert_file}, {"ssl-key", &tls.key_file}};
}

bool names_files(const TlsOptions& tls) {
  if (tls.cert_file.empty() != tls.key_file.empty())
    throw std::invalid_argument("its options ssl-cert and ssl-key go together");
  return !tls.ca_file.empty() || !tls.cert_file.empty();
}

Endpoint parse_endpoint(std::string_view text, unsigned port) {
  if (!text.ends_with(']') && text.find(':') != std::string_view::npos) {
    if (!is_whole_number(cut_tail(text, ':'), 10, port) || port == 0 || port > 65535) {
      throw std::invalid_argument("its port must be a number from 1 to 65535");
    }
  }
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  if (text.empty()) throw std::invalid_argument("it names no host");
  return {std::string(text), static_cast<std::uint16_t>(port)};
}

// HOST:PORT,HOST:PORT/NAME[/DATABASE]
void parse_sentinels(std::string_view text, Address& address) {
  if (text.find('=') != std::string_view::npos) throw std::invalid_argument("its options must follow a ?");
  std::string_view hosts = cut_head(text, '/');
  address.sentinels.primary_name = unescape(cut_head(text, '/'));
  address.database = unescape(text);
  if (hosts.empty() || address.sentinels.primary_name.empty())
    throw std::invalid_argument("it must have the form redis+sentinel://HOST:PORT,HOST:PORT/NAME");
  std::vector<Endpoint>& endpoints = address.sentinels.endpoints;
  while (!hosts.empty()) {
    Endpoint endpoint = parse_endpoint(cut_head(hosts, ','), 26379);
    if (std::ranges::count(endpoints, endpoint) == 0) endpoints.push_back(std::move(endpoint));
    if (endpoints.size() > kMaxSentinels)
      throw std::invalid_argument(fmt::format("it may list {} Sentinels at most", kMaxSentinels));
  }
}

TlsOptions::Mode parse_ssl_mode(std::string_view word) {
  using enum TlsOptions::Mode;
  constexpr std::array<std::pair<std::string_view, TlsOptions::Mode>, 5> kModes{
      {{"DISABLED", disabled},
       {"PREFERRED", preferred},
       {"REQUIRED", required},
       {"VERIFY_CA", verify_ca},
       {"VERIFY_IDENTITY", verify_identity}}};
  for (const auto& [name, mode] : kModes) {
    if (text::equal_ignoring_case(name, word)) return mode;
  }
  throw std::invalid_argument(
      "its ssl-mode must be DISABLED, PREFERRED, REQUIRED, VERIFY_CA or VERIFY_IDENTITY");
}

}  // namespace

Address parse_redis_url(std::string_view url) {
  const std::string_view scheme = cut_head(url, '/');
  const bool by_sentinel = scheme == "redis+sentinel:" || scheme == "rediss+sentinel:";
  if ((!by_sentinel && scheme != "redis:" && scheme != "rediss:") || !url.starts_with('/'))
    throw std::invalid_argument(
        "it must start with redis://, rediss://, redis+sentinel:// or rediss+sentinel://");
  url.remove_prefix(1);
  // The rest of that password would be taken for a host, and logged.
  if (by_sentinel && url.find('@', url.find("sentinel-password=")) != std::string_view::npos)
    throw std::invalid_argument("an @ in its options must be written %40");

  Address address;
  cut_login(url, address);
  UrlOptions options = options_of(address.tls);
  if (by_sentinel) {
    options["sentinel-user"] = &address.sentinels.user;
    options["sentinel-password"] = &address.sentinels.password;
  }
  cut_options(url, options);
  if (scheme.starts_with("rediss")) address.tls.mode = TlsOptions::Mode::verify_identity;
  if (names_files(address.tls) && !address.tls.is_required())
    throw std::invalid_argument("its ssl- options need rediss:// or rediss+sentinel://");
  if (by_sentinel) {
    parse_sentinels(url, address);
  } else {
    address.database = unescape(cut_tail(url, '/'));
    address.endpoint = parse_endpoint(url, 6379);
  }
  unsigned number = 0;
  if (!address.database.empty() && !is_whole_number(address.database, 10, number)) {
    throw std::invalid_argument("its database must be a number");
  }
  return address;
}

Address parse_mysql_url(std::string_view url) {
  constexpr std::string_view kScheme = "mysql://";
  if (!url.starts_with(kScheme)) throw std::invalid_argument("it must start with mysql://");
  url.remove_prefix(kScheme.size());

  Address address;
  cut_login(url, address);
  TlsOptions& tls = address.tls;
  std::string mode;
  UrlOptions options = options_of(tls);
  options["ssl-mode"] = &mode;
  cut_options(url, options);
  address.database = unescape(cut_tail(url, '/'));
  address.endpoint = parse_endpoint(url, 3306);
  if (address.user.empty() || address.database.empty()) {
    throw std::invalid_argument("it must have the form mysql://USER:PASSWORD@HOST:PORT/DATABASE");
  }

  // The defaults and the demand are those of MySQL's client.
  if (names_files(tls))
    tls.mode = tls.ca_file.empty() ? TlsOptions::Mode::preferred : TlsOptions::Mode::verify_ca;
  if (!mode.empty()) tls.mode = parse_ssl_mode(mode);
  if (tls.mode >= TlsOptions::Mode::verify_ca && tls.ca_file.empty()) {
    throw std::invalid_argument(
        "its ssl-mode needs ssl-ca, such as /etc/ssl/certs/ca-certificates.crt for the public authorities");
  }
  return address;
}

}  // namespace qiguan::store
