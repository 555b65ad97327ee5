#pragma once

#include <cstdint>
#include <string>

#include "common/records/record.hpp"

namespace qiguan::records {

enum class Notation : std::uint8_t { chinese, wxf, iccs, chinese_full_width };

// Each gives one game's text, and needs a sound record of a game that the format fits.
std::string pgn_text(const Record& record, Notation notation);
std::string dhtmlxq_text(const Record& record);
std::string sgf_text(const Record& record);
std::string json_element(const Record& record);

}  // namespace qiguan::records
