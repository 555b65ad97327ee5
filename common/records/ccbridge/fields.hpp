#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "common/records/draft.hpp"

namespace qiguan::records {

// A text about the game: its tag, its element in a .cbf, and its place in a .cbr.
struct CcbridgeField {
  std::string_view tag;
  const char* element;
  std::size_t offset;
  std::size_t size;
};

std::span<const CcbridgeField> ccbridge_fields();

// Sets the tag from CCBridge's number for a result.
void set_ccbridge_result(Draft& draft, std::size_t code);

}  // namespace qiguan::records
