#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "server/base/time.hpp"

namespace qiguan::site {

struct Link {
  std::string text;
  std::string url;

  bool operator==(const Link&) const = default;
};

// How the site presents itself. Whatever is empty is left out, or is the program's own.
struct Identity {
  std::string name;
  std::string footer;
  std::vector<Link> links;
  std::string contact;
  std::string logo_file;
  std::string terms_file;
  std::string privacy_file;
  std::string public_dir;

  bool operator==(const Identity&) const = default;
};

struct BackupSchedule {
  Ms every_ms = 0;  // never
  std::size_t keep = 7;
  std::string folder;  // empty for one within the data folder
};

struct Options {
  Identity identity;
  std::string first_admin_code;  // no setting: made at the start, where someone is there to read it
};

}  // namespace qiguan::site
