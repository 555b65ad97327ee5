#pragma once

#include "server/features/studies/study.hpp"
#include "server/rpc/json_writer.hpp"

// Each function writes fields into the object that is open.

namespace qiguan::studies {

void write_head(rpc::JsonWriter& out, const Head& head);
void write_study(rpc::JsonWriter& out, const Study& study);
// All of a study.changed. `head` is as the change left it.
void write_change(rpc::JsonWriter& out, const Head& head, const Change& change);

}  // namespace qiguan::studies
