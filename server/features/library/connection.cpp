#include "server/features/library/connection.hpp"

#include "server/store/mysql.hpp"

namespace qiguan::library {

void Connection::read(const Job& job) {
  try {
    attempt(job);
  } catch (const store::WorthRetrying&) {
    attempt(job);  // MySQL closes idle connections
  }
}

void Connection::write(const Job& job) {
  read([&](store::Sql& sql) { sql.in_transaction([&] { job(sql); }); });
}

void Connection::attempt(const Job& job) {
  try {
    if (!sql_ || store::is_read_only(*sql_)) sql_ = open_();  // a former primary would answer from old data
    job(*sql_);
  } catch (const Unavailable&) {
    sql_.reset();
    throw;
  }
}

}  // namespace qiguan::library
