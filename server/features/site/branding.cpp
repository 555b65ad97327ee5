#include "server/features/site/branding.hpp"

#include <filesystem>
#include <fstream>
#include <iterator>

#include <fmt/core.h>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "common/text/decoder.hpp"

namespace qiguan::site {
namespace {

// All of them are held in memory.
constexpr std::uintmax_t kMaxFileBytes = 1 << 20;
constexpr std::uintmax_t kMaxPublicBytes = 32 << 20;

constexpr const char* kLogoPath = "site/logo.png";
constexpr const char* kTermsPath = "site/terms.txt";
constexpr const char* kPrivacyPath = "site/privacy.txt";

std::string read_file(std::string_view setting, const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  std::ifstream file(path, std::ios::binary);
  if (error || !file)
    throw std::runtime_error(fmt::format("{}: {} is no file that can be read", setting, path));
  if (size > kMaxFileBytes) throw std::runtime_error(fmt::format("{}: {} is over 1 MiB", setting, path));
  return {std::istreambuf_iterator<char>(file), {}};
}

void add_page(rpc::ClientFiles& client, const char* path, std::string_view setting, const std::string& file) {
  if (!file.empty()) client.put(path, text::to_utf8(read_file(setting, file)));
}

void add_logo(rpc::ClientFiles& client, const std::string& file) {
  const std::string picture = read_file("site.logo", file);
  if (!picture.starts_with("\x89PNG")) throw std::runtime_error("site.logo: " + file + " is no PNG picture");
  client.put(kLogoPath, picture);
  client.put("app-icon.png", picture);
}

void add_public_files(rpc::ClientFiles& client, const std::string& folder) {
  if (!std::filesystem::is_directory(folder))
    throw std::runtime_error("site.public_dir: " + folder + " is no folder");
  std::uintmax_t bytes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
    bytes += entry.is_regular_file() ? entry.file_size() : 0;
  if (bytes > kMaxPublicBytes) throw std::runtime_error("site.public_dir: " + folder + " holds over 32 MiB");
  if (exists(std::filesystem::path(folder) / "index.html"))
    throw std::runtime_error("site.public_dir: " + folder + " has an index.html, which would hide the site");
  client.add_folder(folder);
}

void name_manifest(rpc::ClientFiles& client, const std::string& name) {
  constexpr const char* kPath = "manifest.webmanifest";
  auto manifest = nlohmann::json::parse(client.content(kPath));
  manifest["name"] = manifest["short_name"] = name;
  client.put(kPath, manifest.dump());
}

// The client reads the identity from the page, and so shows it before it has connected.
void brand_page(rpc::ClientFiles& client, const Identity& identity) {
  rpc::JsonWriter out;
  write_identity(out, identity);
  std::string head =
      fmt::format(R"(<title>{}</title><meta name="site" content="{}" />)",
                  rpc::escape_html(identity.name.empty() ? client.site_title() : identity.name),
                  rpc::escape_html(out.finish()));
  if (!identity.name.empty())
    head += fmt::format(R"(<meta property="og:site_name" content="{}" />)", rpc::escape_html(identity.name));
  std::string page = client.content("index.html");
  boost::replace_first(page, "<title>" + client.site_title() + "</title>", head);
  client.put("index.html", std::move(page));
}

std::optional<std::string> address_if(const std::string& file, const char* path) {
  return file.empty() ? std::nullopt : std::optional('/' + std::string(path));
}

}  // namespace

void brand_client(const Identity& identity, rpc::ClientFiles& client) {
  if (identity == Identity()) return;
  if (!identity.public_dir.empty()) add_public_files(client, identity.public_dir);
  if (!identity.logo_file.empty()) add_logo(client, identity.logo_file);
  add_page(client, kTermsPath, "site.terms_file", identity.terms_file);
  add_page(client, kPrivacyPath, "site.privacy_file", identity.privacy_file);
  brand_page(client, identity);
  if (identity.name.empty()) return;
  name_manifest(client, identity.name);
  client.set_site_title(identity.name);
}

void write_identity(rpc::JsonWriter& out, const Identity& identity) {
  out.field("name", identity.name.empty() ? std::string_view("棋馆") : identity.name);
  out.field("footer", identity.footer).field("contact", identity.contact);
  out.objects("links", identity.links,
              [&](const Link& link) { out.field("text", link.text).field("url", link.url); });
  out.field("logo", address_if(identity.logo_file, kLogoPath));
  out.field("terms", address_if(identity.terms_file, kTermsPath));
  out.field("privacy", address_if(identity.privacy_file, kPrivacyPath));
}

}  // namespace qiguan::site
