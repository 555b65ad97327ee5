#include "server/rpc/client_files.hpp"

#include <fstream>
#include <iterator>
#include <span>
#include <sstream>

#include <fmt/core.h>

#include "server/base/embedded_file.hpp"

namespace qiguan::embedded {
std::span<const EmbeddedFile> web_client();
}

namespace qiguan::rpc {
namespace {

// `ws:` and `wss:` are spelled out because older Safari does not count them as 'self'.
constexpr const char* kContentPolicy =
    "default-src 'self'; img-src 'self' data: https://*.qlogo.cn; connect-src 'self' ws: wss:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors ";

std::string media_type_of(const std::filesystem::path& path) {
  static const std::map<std::string, std::string> types{
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
      {".jpg", "image/jpeg"},
      {".ico", "image/x-icon"},
      {".xml", "application/xml"},
      {".pdf", "application/pdf"},
      {".woff2", "font/woff2"},
      {".json", "application/json"},
      {".txt", "text/plain; charset=utf-8"},
      {".webmanifest", "application/manifest+json"},
  };
  const auto found = types.find(path.extension().string());
  return found == types.end() ? "application/octet-stream" : found->second;
}

net::HttpResponse as_page(net::HttpResponse response, const std::string& frame_ancestors) {
  response.headers.insert(response.headers.end(),
                          {{"Cache-Control", "no-cache"},
                           {"Content-Security-Policy", kContentPolicy + frame_ancestors},
                           {"Referrer-Policy", "same-origin"}});
  return response;
}

}  // namespace

ClientFiles::ClientFiles(const std::filesystem::path& folder_or_empty) {
  if (folder_or_empty.empty()) {
    for (const EmbeddedFile& file : embedded::web_client()) files_.emplace(file.path, file.content);
    return;
  }
  if (!exists(folder_or_empty / "index.html")) {
    throw std::runtime_error("server.web_dir: " + folder_or_empty.string() + " has no index.html");
  }
  add_folder(folder_or_empty);
}

void ClientFiles::put(const std::string& path, std::string content) {
  files_[path] = std::move(content);
  files_.erase(path + ".gz");
}

void ClientFiles::add_folder(const std::filesystem::path& folder) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file()) continue;
    std::ifstream content(entry.path(), std::ios::binary);
    files_[entry.path().lexically_relative(folder).string()].assign(std::istreambuf_iterator<char>(content),
                                                                    {});
  }
}

std::optional<net::HttpResponse> ClientFiles::asset(const net::HttpRequest& request) const {
  const std::string path = request.path.empty() ? "" : request.path.substr(1);
  if (path.starts_with("index.html") || !files_.contains(path)) return std::nullopt;
  net::HttpResponse response = file(path, request.accepts_gzip);
  const bool name_holds_hash = path.starts_with("assets/");
  response.headers.emplace_back("Cache-Control",
                                name_holds_hash ? "public, max-age=31536000, immutable" : "no-cache");
  return response;
}

bool ClientFiles::has_screen(std::string_view path) const {
  const auto list = files_.find("screens.txt");
  if (list == files_.end()) return path == "/";
  std::istringstream patterns(list->second);
  for (std::string pattern; patterns >> pattern;) {
    if (pattern.ends_with('*') ? path.starts_with(pattern.substr(0, pattern.size() - 1)) : path == pattern)
      return true;
  }
  return false;
}

net::HttpResponse ClientFiles::page_with_head(std::string_view elements) const {
  constexpr std::string_view kTitleEnd = "</title>";
  net::HttpResponse response = page({}, 200);
  const std::size_t start = response.body.find("<title>");
  const std::size_t end = response.body.find(kTitleEnd, start);
  if (end != std::string::npos) response.body.replace(start, end + kTitleEnd.size() - start, elements);
  return response;
}

net::HttpResponse ClientFiles::page(const net::HttpRequest& request, unsigned status) const {
  net::HttpResponse response = as_page(file("index.html", request.accepts_gzip), "'self'");
  response.status = status;
  return response;
}

net::HttpResponse ClientFiles::embeddable_page(const net::HttpRequest& request) const {
  return as_page(file("index.html", request.accepts_gzip), "*");
}

net::HttpResponse ClientFiles::file(const std::string& path, bool accepts_gzip) const {
  const bool packed = accepts_gzip && files_.contains(path + ".gz");
  net::HttpResponse response{200, media_type_of(path), files_.at(packed ? path + ".gz" : path)};
  response.headers.emplace_back("Vary", "Accept-Encoding");
  if (packed) response.headers.emplace_back("Content-Encoding", "gzip");
  return response;
}

std::string escape_html(std::string_view text) {
  std::string html;
  for (const char letter : text) {
    const bool special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    html += special ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return html;
}

}  // namespace qiguan::rpc
