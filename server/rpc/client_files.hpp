#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "server/net/site.hpp"

namespace qiguan::rpc {

// The browser client: the one built into the program, or a build of it in a folder, read once at start.
class ClientFiles {
 public:
  // Throws std::runtime_error for a folder that holds no client.
  explicit ClientFiles(const std::filesystem::path& folder_or_empty);

  // Before the node serves, to make the files the site's own. A path has no slash at its start.
  const std::string& content(const std::string& path) const { return files_.at(path); }
  void put(const std::string& path, std::string content);
  void set_site_title(std::string title) { site_title_ = std::move(title); }
  // Every file in the folder, at its path there.
  void add_folder(const std::filesystem::path& folder);

  std::optional<net::HttpResponse> asset(const net::HttpRequest& request) const;
  // The one page, which shows whatever its address asks for.
  net::HttpResponse page(const net::HttpRequest& request, unsigned status) const;
  // The page with this HTML in place of its title.
  net::HttpResponse page_with_head(std::string_view elements) const;
  // The page, for an address that any site may frame.
  net::HttpResponse embeddable_page(const net::HttpRequest& request) const;
  const std::string& site_title() const { return site_title_; }
  // By the build's screens.txt: one address a line, where a last * stands for any ending.
  bool has_screen(std::string_view path) const;

 private:
  net::HttpResponse file(const std::string& path, bool accepts_gzip) const;

  std::map<std::string, std::string> files_;
  std::string site_title_ = "棋馆 qiguan";
};

std::string escape_html(std::string_view text);

}  // namespace qiguan::rpc
