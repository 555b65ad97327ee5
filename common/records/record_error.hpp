#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace qiguan::records {

enum class Fault : std::uint8_t { malformed, no_game, bad_position, bad_move, too_large };

// Why a record cannot be read or written, in words for the user.
class RecordError : public std::runtime_error {
 public:
  explicit RecordError(const std::string& cause, Fault kind = Fault::malformed)
      : std::runtime_error(cause), fault(kind) {}

  Fault fault;
};

}  // namespace qiguan::records
