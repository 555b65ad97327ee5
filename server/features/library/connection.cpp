#include "server/features/library/connection.hpp"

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
    if (!sql_) sql_ = open_();
    job(*sql_);
  } catch (const Unavailable&) {
    sql_.reset();
    throw;
  }
}

}  // namespace qiguan::library
