#pragma once

#include <map>
#include <string>
#include <string_view>

namespace qiguan::api {

inline constexpr std::string_view kApiPath = "/api/v1/";

// The description of the HTTP routes, made of the schemas in api/ and the policy.
struct OpenApi {
  using FieldTypes = std::map<std::string, std::string>;  // JSON Schema's word for each field's type

  OpenApi();

  std::string document;
  std::map<std::string, FieldTypes> queries;  // by type, for the requests that GET serves
};

}  // namespace qiguan::api
