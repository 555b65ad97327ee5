#pragma once

#include <iconv.h>

#include <optional>
#include <string>
#include <string_view>

namespace qiguan::text {

// Turns UTF-8 into GBK.
class GbkEncoder {
 public:
  // Throws std::runtime_error if the system lacks the encoding's table.
  GbkEncoder();
  ~GbkEncoder();
  GbkEncoder(const GbkEncoder&) = delete;
  GbkEncoder& operator=(const GbkEncoder&) = delete;

  // Nothing if GBK lacks one of the characters.
  std::optional<std::string> encode(std::string_view utf8);

 private:
  iconv_t handle_;
};

}  // namespace qiguan::text
