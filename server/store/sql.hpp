#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "server/base/refusal.hpp"

namespace qiguan::store {

struct Address;

using Value = std::variant<std::monostate, std::int64_t, std::string>;
using Values = std::vector<Value>;

// Reads a result row from left to right. NULL reads as 0 or as empty text.
class Row {
 public:
  explicit Row(Values values) : values_(std::move(values)) {}
  std::int64_t number();
  std::string text();
  // Whatever its type.
  Value value() { return std::move(values_.at(next_++)); }

 private:
  Values values_;
  std::size_t next_ = 0;
};

std::vector<std::string> first_column(std::vector<Row> rows);
// Of the first row, if there is one.
std::optional<std::string> only_text(std::vector<Row> rows);

// The connection is gone, or another node's transaction got in the way. A second try may well work.
struct WorthRetrying : Unavailable {
  using Unavailable::Unavailable;
};

// A blocking connection to MySQL or SQLite, for one thread at a time. It throws Unavailable.
class Sql {
 public:
  enum class Dialect : std::uint8_t { mysql, sqlite };

  virtual ~Sql() = default;
  virtual Dialect dialect() const = 0;

  // Prepared once for each text, so values belong in `parameters`.
  virtual std::vector<Row> execute(const std::string& statement, std::span<const Value> parameters) = 0;
  std::vector<Row> run(const std::string& statement, std::initializer_list<Value> parameters = {}) {
    return execute(statement, {parameters.begin(), parameters.size()});
  }
  // For what has no parameters and runs once, or can't be prepared.
  virtual void run_plain(const std::string& statement) = 0;

  void in_transaction(const std::function<void()>& work);

  // Runs `head` + "(?,?),(?,?)…" + `tail` over all the values, `width` to a tuple, in few statements.
  std::vector<Row> run_for_tuples(std::string_view head, std::size_t width, std::string_view tail,
                                  std::span<const Value> values);

  // With a tuple that holds constants too.
  std::vector<Row> run_for_tuples(std::string_view head, std::string_view tuple, std::string_view tail,
                                  std::span<const Value> values);

  // The tail of an INSERT that sets these columns instead where the row with this key exists.
  std::string or_update(std::string_view key, std::initializer_list<std::string_view> columns) const;
  // The tail of a SELECT whose rows must stay as they are until the transaction, if there is one, has ended.
  std::string for_update() const {
    return dialect() == Dialect::mysql && in_transaction_ ? " FOR UPDATE" : "";
  }

 private:
  // Never throws WorthRetrying: only the reply may have been lost.
  void commit();

  bool in_transaction_ = false;
};

std::unique_ptr<Sql> open_sqlite(const std::filesystem::path& file);
std::unique_ptr<Sql> open_mysql(const Address& address);

}  // namespace qiguan::store
