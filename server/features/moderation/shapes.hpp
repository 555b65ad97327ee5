#pragma once

#include <vector>

#include "server/features/chat/message.hpp"
#include "server/features/moderation/audit_table.hpp"
#include "server/features/moderation/report_table.hpp"
#include "server/rpc/json_writer.hpp"

namespace qiguan::moderation {

void write_report(rpc::JsonWriter& out, const Report& report, const std::vector<chat::Message>& lines);
void write_audit_entry(rpc::JsonWriter& out, const AuditEntry& entry);

}  // namespace qiguan::moderation
