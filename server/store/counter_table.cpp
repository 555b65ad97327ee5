#include "server/store/counter_table.hpp"

namespace qiguan::store {

std::int64_t reserve_numbers(Sql& sql, Counter counter, std::int64_t count) {
  const std::string name = counter == Counter::eras ? "eras" : "rooms";
  sql.run("UPDATE counters SET next_number = next_number + ? WHERE name = ?", {count, name});
  return sql.run("SELECT next_number FROM counters WHERE name = ?", {name}).at(0).number() - count;
}

}  // namespace qiguan::store
