#include "server/integrations/qq_reply.hpp"

#include <algorithm>
#include <memory>

#include <curl/curl.h>
#include <nlohmann/json.hpp>

#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::integrations {
namespace {

// A nickname can end in half a character.
std::string without_malformed_bytes(std::string_view bytes) {
  std::string utf8;
  while (!bytes.empty()) {
    const text::Character character = text::first_character(bytes);
    if (!character.malformed()) utf8 += bytes.substr(0, character.size);
    bytes.remove_prefix(character.size);
  }
  return utf8;
}

std::string form_value(std::string escaped) {
  std::ranges::replace(escaped, '+', ' ');
  int size = 0;
  const std::unique_ptr<char, decltype(&curl_free)> value(
      curl_easy_unescape(nullptr, escaped.c_str(), 0, &size), curl_free);
  return without_malformed_bytes({value.get(), static_cast<std::size_t>(size)});
}

}  // namespace

QqReply::QqReply(std::string_view body) {
  const std::string utf8 = without_malformed_bytes(body);
  const std::size_t open = utf8.find('{');
  if (open == std::string::npos) {
    read_form(text::trim(utf8));
  } else {
    const std::string_view object = std::string_view(utf8).substr(open);
    read_json(object.substr(0, object.rfind('}') + 1));
  }
}

std::string QqReply::field(const std::string& name) const {
  const auto found = fields_.find(name);
  return found == fields_.end() ? std::string() : found->second;
}

std::string QqReply::error_number() const {
  constexpr std::size_t kMaxNumberSize = 8;
  for (const char* name : {"error", "code", "ret"}) {
    const std::string number = field(name);
    if (number.empty() || number == "0") continue;
    const bool is_number = number.find_first_not_of("-0123456789") == std::string::npos;
    return is_number && number.size() <= kMaxNumberSize ? number : "unknown";
  }
  return {};
}

void QqReply::read_json(std::string_view object) {
  const auto json = nlohmann::json::parse(object, nullptr, false);
  if (!json.is_object()) return;
  for (const auto& [name, value] : json.items()) {
    if (value.is_string()) fields_[name] = value.get<std::string>();
    if (value.is_number_integer()) fields_[name] = std::to_string(value.get<long long>());
  }
}

void QqReply::read_form(std::string_view form) {
  while (!form.empty()) {
    const std::string_view pair = form.substr(0, form.find('&'));
    form.remove_prefix(std::min(pair.size() + 1, form.size()));
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos) continue;
    fields_[std::string(pair.substr(0, equals))] = form_value(std::string(pair.substr(equals + 1)));
  }
}

}  // namespace qiguan::integrations
