// Keeps to what Oracle's libmysqlclient and MariaDB's both offer.
#include "server/store/mysql.hpp"

#include <mutex>
#include <type_traits>
#include <unordered_map>

#include <errmsg.h>
#include <mysql.h>

#include "server/store/address.hpp"
#include "server/store/mysql_tls.hpp"

namespace qiguan::store {
namespace {

// A connection may be opened on one thread and used on another, and the library must know of each.
void prepare_thread() {
  static std::once_flag library;
  std::call_once(library, [] { mysql_library_init(0, nullptr, nullptr); });
  struct Known {
    Known() { mysql_thread_init(); }
    ~Known() { mysql_thread_end(); }
  };
  thread_local const Known known;
}

class Mysql final : public Sql {
 public:
  Mysql(const Address& address, unsigned reply_seconds)
      : name_("MySQL at " + address.endpoint.host_and_port()) {
    prepare_thread();
    connection_.reset(mysql_init(nullptr));
    if (!connection_) throw std::bad_alloc();

    constexpr unsigned kConnectSeconds = 3;
    constexpr unsigned kTcp =
        MYSQL_PROTOCOL_TCP;  // or "localhost" would mean a socket file, whatever the port
    mysql_options(connection_.get(), MYSQL_OPT_CONNECT_TIMEOUT, &kConnectSeconds);
    mysql_options(connection_.get(), MYSQL_OPT_READ_TIMEOUT, &reply_seconds);
    mysql_options(connection_.get(), MYSQL_OPT_WRITE_TIMEOUT, &reply_seconds);
    mysql_options(connection_.get(), MYSQL_OPT_PROTOCOL, &kTcp);
    mysql_options(connection_.get(), MYSQL_SET_CHARSET_NAME, "utf8mb4");
    try {
      set_tls_options(*connection_, address.tls);
    } catch (const std::runtime_error& error) {
      throw Unavailable(name_ + ": " + error.what());
    }
    if (!mysql_real_connect(connection_.get(), address.endpoint.host.c_str(), address.user.c_str(),
                            address.password.c_str(), address.database.c_str(), address.endpoint.port,
                            nullptr, 0)) {
      throw Unavailable(name_ + ": " + mysql_error(connection_.get()) + tls_hint(*connection_, address));
    }
    if (address.tls.is_required() && !mysql_get_ssl_cipher(connection_.get()))
      throw Unavailable(name_ + ": TLS is required, but the connection has none");
    // A node that is stopped in a transaction must not keep its locks for long. MariaDB has a timeout for
    // just that, and logs a warning for each connection that it ends, so there idle ones may stay.
    const bool mariadb =
        std::string_view(mysql_get_server_info(connection_.get())).find("MariaDB") != std::string_view::npos;
    run_plain(std::string("SET SESSION sql_mode = 'STRICT_ALL_TABLES', ") +
              (mariadb ? "idle_transaction_timeout = 5, wait_timeout = 31536000" : "wait_timeout = 5"));
    // Under the default, nodes that add rows at the end of one index lock each other out.
    run_plain("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
  }

  Dialect dialect() const override { return Dialect::mysql; }

  std::vector<Row> execute(const std::string& statement, std::span<const Value> parameters) override {
    prepare_thread();
    auto& [handle, cells] = prepare(statement);
    MYSQL_STMT* prepared = handle.get();
    std::vector<MYSQL_BIND> binds;
    binds.reserve(parameters.size());
    for (const Value& value : parameters) binds.push_back(parameter(value));
    if ((!binds.empty() && mysql_stmt_bind_param(prepared, binds.data())) || mysql_stmt_execute(prepared)) {
      fail(prepared);
    }
    return mysql_stmt_field_count(prepared) == 0 ? std::vector<Row>() : fetch_rows(prepared, cells);
  }

  void run_plain(const std::string& statement) override {
    prepare_thread();
    MYSQL* connection = connection_.get();
    if (mysql_real_query(connection, statement.data(), statement.size())) {
      fail(mysql_errno(connection), mysql_error(connection));
    }
    mysql_free_result(mysql_store_result(connection));
  }

 private:
  using Statement = std::unique_ptr<MYSQL_STMT, decltype(&mysql_stmt_close)>;

  struct Cell {
    std::int64_t number = 0;
    unsigned long length = 0;
    std::remove_pointer_t<decltype(MYSQL_BIND::is_null)> is_null{};  // bool or char, by library
  };

  struct Prepared {
    Statement handle;
    std::vector<Cell> cells;  // Oracle's library writes to those of the last fetch when it executes again
  };

  [[noreturn]] void fail(unsigned code, const char* cause) const {
    constexpr unsigned kKilled = 1927;       // MariaDB
    constexpr unsigned kIdleTooLong = 4031;  // MySQL
    constexpr unsigned kDuplicateKey = 1062;
    constexpr unsigned kDeadlock = 1213;
    constexpr auto kPassing = std::to_array<unsigned>(
        {CR_SERVER_GONE_ERROR, CR_SERVER_LOST, kKilled, kIdleTooLong, kDuplicateKey, kDeadlock});
    constexpr unsigned kOptionPreventsIt = 1290;  // such as --read-only
    constexpr unsigned kReadOnlyTransaction = 1792;
    constexpr unsigned kReadOnlyMode = 1836;
    if (code == kOptionPreventsIt || code == kReadOnlyTransaction || code == kReadOnlyMode)
      throw ReadOnly(name_ + ": " + cause);
    if (std::ranges::count(kPassing, code) > 0) throw WorthRetrying(name_ + ": " + cause);
    throw Unavailable(name_ + ": " + cause);
  }

  [[noreturn]] void fail(MYSQL_STMT* statement) const {
    fail(mysql_stmt_errno(statement), mysql_stmt_error(statement));
  }

  Prepared& prepare(const std::string& text) {
    if (const auto known = statements_.find(text); known != statements_.end()) return known->second;
    Statement statement(mysql_stmt_init(connection_.get()), mysql_stmt_close);
    if (!statement) fail(mysql_errno(connection_.get()), mysql_error(connection_.get()));
    if (mysql_stmt_prepare(statement.get(), text.data(), text.size())) fail(statement.get());
    return statements_.emplace(text, Prepared{std::move(statement)}).first->second;
  }

  static MYSQL_BIND parameter(const Value& value) {
    MYSQL_BIND bind{};
    bind.buffer_type = MYSQL_TYPE_NULL;
    if (const auto* number = std::get_if<std::int64_t>(&value)) {
      bind.buffer_type = MYSQL_TYPE_LONGLONG;
      bind.buffer = const_cast<std::int64_t*>(number);
    } else if (const auto* text = std::get_if<std::string>(&value)) {
      bind.buffer_type = MYSQL_TYPE_STRING;
      bind.buffer = const_cast<char*>(text->data());
      bind.buffer_length = text->size();
    }
    return bind;
  }

  std::vector<Row> fetch_rows(MYSQL_STMT* statement, std::vector<Cell>& cells) const {
    const std::unique_ptr<MYSQL_RES, decltype(&mysql_free_result)> shape(
        mysql_stmt_result_metadata(statement), mysql_free_result);
    if (!shape) fail(statement);
    cells.resize(mysql_num_fields(shape.get()));
    std::vector<MYSQL_BIND> binds(cells.size());
    for (unsigned i = 0; i < cells.size(); ++i) {
      const bool is_number = IS_NUM(mysql_fetch_field_direct(shape.get(), i)->type);
      binds[i].buffer_type = is_number ? MYSQL_TYPE_LONGLONG : MYSQL_TYPE_STRING;
      binds[i].buffer = is_number ? &cells[i].number : nullptr;  // text is fetched once its length is known
      binds[i].length = &cells[i].length;
      binds[i].is_null = &cells[i].is_null;
    }
    if (mysql_stmt_bind_result(statement, binds.data()) || mysql_stmt_store_result(statement))
      fail(statement);

    std::vector<Row> rows;
    for (int status = 0; (status = mysql_stmt_fetch(statement)) != MYSQL_NO_DATA;) {
      if (status != 0 && status != MYSQL_DATA_TRUNCATED) fail(statement);
      Values values(cells.size());
      for (unsigned i = 0; i < cells.size(); ++i) {
        if (cells[i].is_null) continue;
        values[i] =
            binds[i].buffer ? Value(cells[i].number) : Value(fetch_text(statement, i, cells[i].length));
      }
      rows.emplace_back(std::move(values));
    }
    mysql_stmt_free_result(statement);
    return rows;
  }

  std::string fetch_text(MYSQL_STMT* statement, unsigned column, unsigned long length) const {
    std::string text(length, '\0');
    MYSQL_BIND bind{};
    bind.buffer_type = MYSQL_TYPE_STRING;
    bind.buffer = text.data();
    bind.buffer_length = length;
    if (length > 0 && mysql_stmt_fetch_column(statement, &bind, column, 0)) fail(statement);
    return text;
  }

  std::string name_;
  std::unique_ptr<MYSQL, decltype(&mysql_close)> connection_{nullptr, mysql_close};
  std::unordered_map<std::string, Prepared> statements_;
};

}  // namespace

bool is_read_only(Sql& sql) {
  return sql.dialect() == Sql::Dialect::mysql &&
         sql.run("SELECT @@read_only OR @@innodb_read_only").at(0).number() != 0;
}

std::unique_ptr<Sql> open_mysql(const Address& address) {
  return open_mysql(address, 10);
}

std::unique_ptr<Sql> open_mysql(const Address& address, unsigned reply_seconds) {
  return std::make_unique<Mysql>(address, reply_seconds);
}

}  // namespace qiguan::store
