#pragma once

#include "server/features/library/library.hpp"
#include "server/rpc/json_writer.hpp"

// The replies to library.*. Each function writes fields into the object that is open.

namespace qiguan::library {

// As an array of that name.
void write_record_tags(rpc::JsonWriter& out, std::string_view name, const std::vector<records::Tag>& tags);
void write_record_node(rpc::JsonWriter& out, const Node& node);
void write_import_report(rpc::JsonWriter& out, const ImportReport& report);
void write_tree_page(rpc::JsonWriter& out, const TreePage& page);
void write_file_page(rpc::JsonWriter& out, const FilePage& page);
void write_hits(rpc::JsonWriter& out, const Hits& hits);
void write_statistics(rpc::JsonWriter& out, const records::Board& position, const Statistics& statistics);
void write_library_usage(rpc::JsonWriter& out, const UsageReport& report);

}  // namespace qiguan::library
