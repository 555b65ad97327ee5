#pragma once

#include "server/features/computer/reviews.hpp"
#include "server/rpc/json_writer.hpp"

// As in shapes.hpp, each function writes fields into the object that is open.

namespace qiguan::computer {

void write_analysis(rpc::JsonWriter& out, const Evaluation& evaluation);
void write_review(rpc::JsonWriter& out, const Subject& subject, const Review& review);

}  // namespace qiguan::computer
