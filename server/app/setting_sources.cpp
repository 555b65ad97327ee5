#include "server/app/setting_sources.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>

#include <fmt/core.h>
#include <toml++/toml.h>

#include "common/text/decoder.hpp"
#include "common/text/strings.hpp"
#include "server/net/origin.hpp"

namespace qiguan::app {
namespace {

void set_from(const std::string& source, Settings& settings, std::string_view key, std::string_view value) {
  try {
    set(settings, key, value);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(source + ": " + error.what());
  }
}

std::string read_settings_file(const std::string& path) {
  constexpr std::size_t kMaxBytes = 1024 * 1024;
  std::string bytes(kMaxBytes + 1, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(bytes.data(), std::ssize(bytes));
  if (!file.eof() && !file)
    throw std::invalid_argument(fmt::format("can't read {}: {}", path, std::strerror(errno)));
  if (!file.eof()) throw std::invalid_argument(path + " is too large for a settings file (1 MiB at most)");
  bytes.resize(file.gcount());
  return text::to_utf8(bytes);
}

void load_table(Settings& settings, const std::string& path, const toml::table& table,
                const std::string& prefix) {
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string(name.str());
    if (node.is_table()) {
      load_table(settings, path, *node.as_table(), key + '.');
      continue;
    }
    const std::string source = fmt::format("{}, line {}", path, node.source().begin.line);
    if (node.is_string()) {
      set_from(source, settings, key, node.as_string()->get());
    } else if (node.is_integer()) {
      set_from(source, settings, key, std::to_string(node.as_integer()->get()));
    } else if (node.is_boolean()) {
      set_from(source, settings, key, node.as_boolean()->get() ? "true" : "false");
    } else if (const toml::array* list = node.as_array();
               list && (list->empty() || list->is_homogeneous<std::string>())) {
      std::string joined;
      for (const toml::node& item : *list)
        joined.append(joined.empty() ? "" : ",").append(item.as_string()->get());
      set_from(source, settings, key, joined);
    } else {
      throw std::invalid_argument(
          fmt::format("{}: {} must be a string, a list of them, a whole number, true or false", source, key));
    }
  }
}

// QIGUAN_ROOMS_GRACE_MS is rooms.grace_ms.
void load_variable(Settings& settings, std::string_view variable) {
  constexpr std::string_view kPrefix = "QIGUAN_";
  if (!variable.starts_with(kPrefix) || variable.starts_with("QIGUAN_TEST_")) return;
  const std::size_t equals = variable.find('=');
  const std::string name(variable.substr(0, equals));
  std::string key = text::lower_case(name.substr(kPrefix.size()));
  if (const std::size_t gap = key.find('_'); gap != std::string::npos) key[gap] = '.';
  set_from("the variable " + name, settings, key, variable.substr(equals + 1));
}

void load_flag(Settings& settings, std::string_view flag) {
  const std::size_t equals = flag.find('=');
  if (equals == std::string_view::npos) {
    throw std::invalid_argument(
        fmt::format("--set takes KEY=VALUE, not \"{}\"", flag.substr(0, flag.find(':'))));
  }
  set(settings, text::trim(flag.substr(0, equals)), flag.substr(equals + 1));
}

}  // namespace

Settings settings_in_file(const std::string& path) {
  Settings settings;
  try {
    load_table(settings, path, toml::parse(read_settings_file(path)), "");
  } catch (const toml::parse_error& error) {
    const bool lacks_quotes = error.description().ends_with("could not determine value type");
    throw std::invalid_argument(
        fmt::format("{}, line {}: this is not TOML. {}", path, error.source().begin.line,
                    lacks_quotes ? "Text goes between plain \"double quotes\"" : error.description()));
  }
  return settings;
}

Settings load_settings(const SettingSources& sources) {
  Settings settings = sources.file.empty() ? Settings() : settings_in_file(sources.file);
  for (const std::string& variable : sources.environment) load_variable(settings, variable);
  for (const std::string& flag : sources.flags) load_flag(settings, flag);
  if (settings.redis.has_value() != settings.mysql.has_value()) {
    throw std::invalid_argument(
        "--redis and --mysql (server.redis and server.mysql) go together: give both or neither");
  }
  if (settings.workers > 1 && !settings.redis) {
    throw std::invalid_argument(
        "--workers (server.workers) above 1 needs --redis and --mysql, as nodes can't share the SQLite "
        "files");
  }
  if (!settings.accounts.qq.app_id.empty() &&
      (settings.accounts.qq.app_key.empty() || settings.rpc.public_url.empty())) {
    throw std::invalid_argument("qq.app_id also needs qq.app_key and server.public_url");
  }
  if (const auto own = net::origin_of(settings.rpc.public_url))
    settings.listen.allowed_origins.push_back(*own);
  if (!settings.rpc.limits_enabled) {
    settings.rooms.offer_cooldown_ms = 0;
    settings.rooms.limits_changes = false;
    settings.listen.connections_per_address = 0;
  }
  return settings;
}

}  // namespace qiguan::app
