#pragma once

#include <string_view>

namespace qiguan {

// A file that the build put into the program; see cmake/embed.cmake.
struct EmbeddedFile {
  std::string_view path;
  std::string_view content;
};

}  // namespace qiguan
