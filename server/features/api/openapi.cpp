#include "server/features/api/openapi.hpp"

#include <algorithm>
#include <span>

#include <nlohmann/json.hpp>

#include "server/base/embedded_file.hpp"
#include "server/features/api/policy.hpp"

namespace qiguan::embedded {
std::span<const EmbeddedFile> api_schemas();
}

namespace qiguan::api {
namespace {

using nlohmann::json;

constexpr std::string_view kComponents = "#/components/schemas/";
constexpr std::string_view kRequestSuffix = ".request";

json reference_to(const std::string& name) {
  return {{"$ref", std::string(kComponents) + name}};
}

// Names are unique across the files, so they can share one list.
void point_at_components(json& schema) {
  if (!schema.is_structured()) return;
  for (json& part : schema) point_at_components(part);
  if (!schema.contains("$ref")) return;
  constexpr std::string_view kDefinitions = "#/$defs/";
  const std::string target = schema["$ref"];
  schema.update(reference_to(target.substr(target.find(kDefinitions) + kDefinitions.size())));
}

void drop_field(json& schema, const std::string& name) {
  schema.at("properties").erase(name);
  json& required = schema.at("required");
  required.erase(std::remove(required.begin(), required.end(), json(name)), required.end());
}

// HTTP pairs a reply with its request, and has the type in the path.
json read_schemas() {
  json schemas;
  for (const EmbeddedFile& file : embedded::api_schemas()) {
    if (file.path != "index.json") schemas.update(json::parse(file.content).at("$defs"));
  }
  point_at_components(schemas);
  for (const char* envelope : {"request_head", "ok", "refusal"}) drop_field(schemas[envelope], "id");
  for (const auto& entry : schemas.items()) {
    if (entry.key().ends_with(kRequestSuffix)) drop_field(entry.value(), "type");
  }
  return schemas;
}

const json& resolved(const json& schemas, const json& schema) {
  if (!schema.contains("$ref")) return schema;
  const std::string path = schema["$ref"].get<std::string>().substr(kComponents.size() - 1);
  return resolved(schemas, schemas.at(json::json_pointer(path)));
}

// With those of the schemas that it extends.
json query_parameters(const json& schemas, const json& request) {
  json parameters = json::array();
  const json required = request.value("required", json::array());
  const json fields = request.value("properties", json::object());
  for (const auto& field : fields.items()) {
    parameters.push_back({{"name", field.key()},
                          {"in", "query"},
                          {"required", std::count(required.begin(), required.end(), json(field.key())) > 0},
                          {"schema", field.value()}});
  }
  for (const json& base : request.value("allOf", json::array())) {
    for (const json& inherited : query_parameters(schemas, resolved(schemas, base)))
      parameters.push_back(inherited);
  }
  return parameters;
}

json json_body(const std::string& description, const std::string& schema) {
  json body{{"description", description}};
  body["content"]["application/json"]["schema"] = reference_to(schema);
  return body;
}

json operation(const std::string& id, const std::string& type, const json& request) {
  json made{{"operationId", id}, {"description", request.at("description")}};
  made["tags"].push_back(type.substr(0, type.find('.')));
  made["responses"]["200"] = json_body("The reply.", type + ".reply");
  made["responses"]["default"] = json_body("A refusal.", "refusal");
  return made;
}

json post_operation(const std::string& type, const json& request, const Policy& policy) {
  json made = operation(type, type, request);
  made["requestBody"] = json_body("The request's fields.", type + std::string(kRequestSuffix));
  made["x-access"] = request.at("x-access");
  if (policy.scope) made["x-scope"] = kScopeNames.at(static_cast<std::size_t>(*policy.scope));
  if (request.at("x-access") != "anyone") made["security"][0]["token"] = json::array();
  return made;
}

}  // namespace

OpenApi::OpenApi() {
  const json schemas = read_schemas();
  json root{{"openapi", "3.1.0"}, {"info", {{"title", "qiguan"}, {"version", QIGUAN_VERSION}}}};
  root["components"]["schemas"] = schemas;
  root["components"]["securitySchemes"]["token"] = {{"type", "http"}, {"scheme", "bearer"}};
  for (const auto& entry : schemas.items()) {
    if (!entry.key().ends_with(kRequestSuffix)) continue;
    const std::string type = entry.key().substr(0, entry.key().size() - kRequestSuffix.size());
    const Policy policy = policy_of(type);
    if (policy.transport == Transport::websocket) continue;
    json& path = root["paths"][std::string(kApiPath) + type];
    path["post"] = post_operation(type, entry.value(), policy);
    if (policy.transport != Transport::public_get) continue;
    path["get"] = operation(type + ".public", type, entry.value());
    path["get"]["parameters"] = query_parameters(schemas, entry.value());
    FieldTypes& fields = queries[type];
    for (const json& parameter : path["get"]["parameters"])
      fields[parameter["name"]] = resolved(schemas, parameter["schema"]).value("type", "string");
  }
  document = root.dump();
}

}  // namespace qiguan::api
