#include "common/records/ccbridge/fields.hpp"

#include <array>

namespace qiguan::records {

std::span<const CcbridgeField> ccbridge_fields() {
  static constexpr auto kFields = std::to_array<CcbridgeField>({
      {"Title", "Name", 180, 128},
      {"EventType", "ContestType", 628, 64},
      {"Event", "Contest", 692, 64},
      {"Round", "Round", 756, 64},
      {"Group", "Group", 820, 32},
      {"Table", "Table", 852, 32},
      {"Date", "Date", 884, 64},
      {"Site", "Site", 948, 64},
      {"TimeControl", "TimeRule", 1012, 64},
      {"Red", "Red", 1076, 64},
      {"RedTeam", "RedTeam", 1140, 64},
      {"RedTime", "RedTime", 1204, 64},
      {"RedRating", "RedRating", 1268, 32},
      {"Black", "Black", 1300, 64},
      {"BlackTeam", "BlackTeam", 1364, 64},
      {"BlackTime", "BlackTime", 1428, 64},
      {"BlackRating", "BlackRating", 1492, 32},
      {"Referee", "Referee", 1524, 64},
      {"Recorder", "Recorder", 1588, 64},
      {"Annotator", "Commentator", 1652, 64},
      {"Author", "Creator", 1780, 64},
  });
  return kFields;
}

void set_ccbridge_result(Draft& draft, std::size_t code) {
  constexpr std::array<std::string_view, 5> kResults{"", "1-0", "0-1", "1/2-1/2", "1/2-1/2"};
  if (code < kResults.size()) draft.set_tag("Result", kResults.at(code));
}

}  // namespace qiguan::records
