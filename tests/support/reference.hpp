#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace qiguan::testing {

// A file or folder of the outside test data, which is not part of the repository. The data is looked for
// in $QIGUAN_TEST_REFERENCE, else beside the checkout. Without it this reports a skip and gives nothing.
std::optional<std::filesystem::path> reference_data(std::string_view relative);

}  // namespace qiguan::testing
