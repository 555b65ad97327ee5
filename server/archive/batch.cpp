#include "server/archive/batch.hpp"

#include <optional>

#include "server/store/counter_table.hpp"

namespace qiguan::archive {
namespace {

using Records = std::span<const BattleRecord>;

// False if the transaction has ended, as by a deadlock or with its connection.
bool roll_back_part(store::Sql& sql) {
  try {
    sql.run_plain("ROLLBACK TO SAVEPOINT part");
    return true;
  } catch (const Unavailable&) {
    return false;
  }
}

// All of them, or else none and the cause.
std::optional<std::string> save_part(store::Sql& sql, Records records, std::span<const Settle> settlers,
                                     SavedBatch& batch) {
  sql.run_plain("SAVEPOINT part");
  try {
    std::vector<BattleHead> ended = save_battles(sql, records);
    for (const Settle& settle : settlers) settle(sql, ended);
    batch.settled.insert(batch.settled.end(), ended.begin(), ended.end());
    return std::nullopt;
  } catch (const std::exception& error) {
    if (!roll_back_part(sql)) throw;
    return error.what();
  }
}

// A lone battle gets a second try, as its failure may have been a clash with another node.
void bisect(store::Sql& sql, Records failed, std::span<const Settle> settlers, SavedBatch& batch) {
  if (failed.size() == 1) {
    if (const auto cause = save_part(sql, failed, settlers, batch))
      batch.rejected[failed[0].head.id] = *cause;
    return;
  }
  for (const Records half : {failed.first(failed.size() / 2), failed.subspan(failed.size() / 2)}) {
    if (save_part(sql, half, settlers, batch)) bisect(sql, half, settlers, batch);
  }
}

}  // namespace

SavedBatch save_batch(store::Sql& sql, std::span<const BattleRecord> records,
                      std::span<const Settle> settlers) {
  SavedBatch batch;
  if (!save_part(sql, records, settlers, batch)) return batch;
  reserve_numbers(sql, store::Counter::eras, 1);  // throws if no write works, which is no battle's fault
  bisect(sql, records, settlers, batch);
  return batch;
}

}  // namespace qiguan::archive
