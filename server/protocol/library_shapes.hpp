#pragma once

#include "server/library/library.hpp"
#include "server/protocol/json_writer.hpp"

// The replies to library.*. Each function writes fields into the object that is open.

namespace qiguan::protocol {

void write_import_report(JsonWriter& out, const library::ImportReport& report);
void write_tree_page(JsonWriter& out, const library::TreePage& page);
void write_file_page(JsonWriter& out, const library::FilePage& page);
void write_hits(JsonWriter& out, const library::Hits& hits);
void write_statistics(JsonWriter& out, const records::Board& position, const library::Statistics& statistics);
void write_library_usage(JsonWriter& out, const library::UsageReport& report);

}  // namespace qiguan::protocol
