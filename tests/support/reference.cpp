#include "tests/support/reference.hpp"

#include <cstdlib>
#include <iostream>

namespace qiguan::testing {

std::optional<std::filesystem::path> reference_data(std::string_view relative) {
  const char* configured = std::getenv("QIGUAN_TEST_REFERENCE");
  const std::filesystem::path root = configured ? configured : QIGUAN_DEFAULT_REFERENCE;
  if (std::filesystem::is_directory(root)) return root / relative;
  std::cout << "SKIPPED: no outside test data for " << relative << '\n';
  return std::nullopt;
}

}  // namespace qiguan::testing
