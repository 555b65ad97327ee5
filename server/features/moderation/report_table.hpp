#pragma once

#include <optional>
#include <string>

#include "server/base/page.hpp"
#include "server/base/time.hpp"
#include "server/features/moderation/mention_table.hpp"

namespace qiguan::moderation {

struct Report {
  std::string id;
  Mention reporter;
  Mention user;
  std::string reason;
  std::string chat;  // a JSON array
  Ms created_at = 0;
  bool resolved = false;
  std::string note;
};

void add_report(store::Sql& sql, const Report& report);
// Newest first.
Page<Report> list_reports(store::Sql& sql, bool resolved, const PageRequest& page);
// Gives the id of the user reported, unless there is no such report.
std::optional<std::string> resolve_report(store::Sql& sql, const std::string& report_id,
                                          const std::string& note);

}  // namespace qiguan::moderation
