#pragma once

#include <stdexcept>

namespace qiguan::records {

// Why a record cannot be read or written, in words for the user.
class RecordError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace qiguan::records
