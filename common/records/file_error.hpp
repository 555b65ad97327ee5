#pragma once

#include <stdexcept>
#include <string>

#include "common/records/record_error.hpp"

namespace qiguan::records {

// Why a whole file can't be read. It is no RecordError, which a format's reader would take for one game's.
class FileError : public std::runtime_error {
 public:
  explicit FileError(const std::string& cause, Fault kind = Fault::malformed)
      : std::runtime_error(cause), fault(kind) {}

  Fault fault;
};

}  // namespace qiguan::records
