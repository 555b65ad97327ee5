#pragma once

#include <cstdint>
#include <string_view>

namespace qiguan::records {

enum class EntryKind : std::uint8_t {
  junk,     // is passed over unread: folders, what systems leave behind, readme files, pictures, documents
  record,   // is named as a record or an archive, so it is an error if it has no game
  unknown,  // is read for any games that it has
};

// What a path in an archive says of its file.
EntryKind kind_of_entry(std::string_view path);

}  // namespace qiguan::records
