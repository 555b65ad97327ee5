#pragma once

#include <functional>
#include <memory>

#include "server/store/database.hpp"

namespace qiguan::library {

// A blocking connection that opens when it is first needed. A job is run again if it turns out to be lost.
class Connection {
 public:
  using Job = std::function<void(store::Sql&)>;

  explicit Connection(store::Database::Opener open) : open_(std::move(open)) {}

  void read(const Job& job);
  // In one transaction.
  void write(const Job& job);

 private:
  void attempt(const Job& job);

  store::Database::Opener open_;
  std::unique_ptr<store::Sql> sql_;
};

}  // namespace qiguan::library
