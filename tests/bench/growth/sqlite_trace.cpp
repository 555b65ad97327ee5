// With LD_PRELOAD, appends a record of each SQLite statement that a program runs to the file that
// SQLITE_TRACE names: steps of the virtual machine, steps in full scans, sorts, the text and the plan.
#include <cstdlib>
#include <fstream>
#include <mutex>
#include <string>

#include <sqlite3.h>

namespace {

constexpr char kEndOfField = '\x1f';
constexpr char kEndOfRecord = '\x1e';

std::string plan_of(sqlite3_stmt* statement) {
  constexpr int kDetailColumn = 3;
  const std::string question = std::string("EXPLAIN QUERY PLAN ") + sqlite3_sql(statement);
  sqlite3_stmt* explaining = nullptr;
  sqlite3_prepare_v2(sqlite3_db_handle(statement), question.c_str(), -1, &explaining, nullptr);
  std::string plan;
  while (explaining && sqlite3_step(explaining) == SQLITE_ROW) {
    if (!plan.empty()) plan += "; ";
    plan += reinterpret_cast<const char*>(sqlite3_column_text(explaining, kDetailColumn));
  }
  sqlite3_finalize(explaining);
  return plan;
}

int record(unsigned /*event*/, void* /*context*/, void* finished, void* /*nanoseconds*/) {
  auto* statement = static_cast<sqlite3_stmt*>(finished);
  // To explain a pragma is to run it again.
  if (sqlite3_stmt_isexplain(statement) != 0 || sqlite3_strglob("*PRAGMA*", sqlite3_sql(statement)) == 0)
    return 0;
  std::string line;
  for (const int counter :
       {SQLITE_STMTSTATUS_VM_STEP, SQLITE_STMTSTATUS_FULLSCAN_STEP, SQLITE_STMTSTATUS_SORT})
    line += std::to_string(sqlite3_stmt_status(statement, counter, 1)) + kEndOfField;
  line.append(sqlite3_sql(statement)).append(1, kEndOfField).append(plan_of(statement));

  static std::mutex one_writer;
  static const char* const path = std::getenv("SQLITE_TRACE");
  const std::lock_guard lock(one_writer);
  if (path) std::ofstream(path, std::ios::app) << line << kEndOfRecord;
  return 0;
}

int trace(sqlite3* connection, char** /*error*/, const sqlite3_api_routines* /*api*/) {
  return sqlite3_trace_v2(connection, SQLITE_TRACE_PROFILE, record, nullptr);
}

[[gnu::constructor]] void trace_every_connection() {
  sqlite3_auto_extension(reinterpret_cast<void (*)()>(trace));
}

}  // namespace
