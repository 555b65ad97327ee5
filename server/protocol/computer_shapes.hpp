#pragma once

#include "server/computer/reviews.hpp"
#include "server/protocol/json_writer.hpp"

// As in shapes.hpp, each function writes fields into the object that is open.

namespace qiguan::protocol {

void write_analysis(JsonWriter& out, const computer::Evaluation& evaluation);
void write_review(JsonWriter& out, const computer::Subject& subject, const computer::Review& review);

}  // namespace qiguan::protocol
