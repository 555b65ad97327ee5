#pragma once

#include <ctime>
#include <string>
#include <string_view>

namespace qiguan::net {

// By Accept-Encoding.
bool accepts_gzip(std::string_view header);

std::string http_date(std::time_t time);

std::string entity_tag(std::string_view body);
// By If-None-Match.
bool has_entity(std::string_view header, std::string_view tag);

// By Cookie; empty if there is none of that name.
std::string cookie_value(std::string_view header, std::string_view name);

}  // namespace qiguan::net
