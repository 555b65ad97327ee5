#include "server/app/library_command.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

#include "server/app/stores.hpp"
#include "server/library/importer.hpp"
#include "server/store/account_table.hpp"
#include "server/store/migrations.hpp"

namespace qiguan::app {
namespace {

// Problems go to standard error as they come, above a progress bar if that is a terminal.
class ImportDisplay {
 public:
  void expect_bytes(std::uintmax_t count) { expected_bytes_ += count; }
  void pass_bytes(std::size_t count) { passed_bytes_ += count; }
  std::size_t problems() const { return problems_; }

  void report(const std::string& file, const std::string& cause) {
    ++problems_;
    std::string line = file + ": " + cause;
    // A file's name could otherwise steer the terminal.
    std::ranges::replace_if(
        line, [](unsigned char byte) { return byte < ' '; }, '?');
    clear();
    std::cerr << line + '\n';
  }

  void draw(const library::Totals& totals) {
    constexpr std::size_t kWidth = 20;
    constexpr std::chrono::milliseconds kBetweenDraws{100};
    const auto now = std::chrono::steady_clock::now();
    if (!on_terminal_ || (drawn_ && now < drawn_at_ + kBetweenDraws)) return;
    const std::size_t percent =
        passed_bytes_ >= expected_bytes_ ? 100 : passed_bytes_ * 100 / expected_bytes_;
    std::cerr << fmt::format("\r[{:<{}}] {:3}%  {} imported, {} duplicates, {} failed",
                             std::string(percent * kWidth / 100, '#'), kWidth, percent, totals.imported,
                             totals.duplicates, problems_);
    drawn_ = true;
    drawn_at_ = now;
  }

  void clear() {
    if (std::exchange(drawn_, false)) std::cerr << "\r\033[K";
  }

 private:
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point drawn_at_;
  std::uintmax_t expected_bytes_ = 0;
  std::uintmax_t passed_bytes_ = 0;
  std::size_t problems_ = 0;
};

// In order of name. Within a folder it passes over hidden entries, and links to folders, which could loop.
void find_record_files(const std::filesystem::path& path, std::vector<std::string>& files,
                       ImportDisplay& display) {
  std::vector<std::filesystem::path> inside;
  try {
    if (!is_directory(path)) {
      if (is_regular_file(path)) display.expect_bytes(file_size(path));
      files.push_back(path.string());
      return;
    }
    for (const auto& entry : std::filesystem::directory_iterator(path)) {
      const bool hidden = entry.path().filename().string().starts_with('.');
      std::error_code unknown;  // then it is neither a file nor a folder
      if (!hidden && (entry.is_regular_file(unknown) || (entry.is_directory(unknown) && !entry.is_symlink())))
        inside.push_back(entry.path());
    }
  } catch (const std::filesystem::filesystem_error& error) {
    display.report(path.string(), "cannot read it: " + error.code().message());
  }
  std::ranges::sort(inside);
  for (const std::filesystem::path& next : inside) find_record_files(next, files, display);
}

void import_record_file(const std::string& file, library::Importer& importer, ImportDisplay& display) {
  const auto fail = [] { throw std::system_error(errno, std::generic_category(), "cannot read it"); };
  try {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> input(std::fopen(file.c_str(), "rb"), std::fclose);
    if (!input) fail();
    importer.open(file, [&](std::span<char> buffer) {
      const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), input.get());
      if (std::ferror(input.get()) != 0) fail();
      display.pass_bytes(count);
      return count;
    });
    while (importer.step()) display.draw(importer.totals());
  } catch (const std::system_error& error) {
    display.report(file, error.what());
  }
  display.draw(importer.totals());
}

// Also brings the database's tables up to date, as no server may have run yet.
library::Contributor prepare_library_import(library::Connection& connection, const LibraryImport& request) {
  library::Contributor by{.is_private = request.is_private};
  connection.read([&](store::Sql& sql) {
    store::migrate(sql, sql.dialect() == store::Sql::Dialect::mysql ? "mysql" : "sqlite");
    if (request.owner_account.empty()) return;
    const std::optional<std::string> user_id = store::user_id_of_account(sql, request.owner_account);
    if (!user_id) throw std::invalid_argument("there is no account named " + request.owner_account);
    by.user_id = *user_id;
  });
  return by;
}

}  // namespace

int run_library_import(const Settings& settings, const LibraryImport& request) {
  ImportDisplay display;
  try {
    if (request.is_private && request.owner_account.empty())
      throw std::invalid_argument("--private needs --owner, or nobody could see the games");
    if (!settings.mysql && std::filesystem::create_directories(settings.data))
      permissions(settings.data, std::filesystem::perms::owner_all);
    library::Connection connection(database_opener(settings));
    const Ms now_ms = std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
    library::Importer importer(
        connection, prepare_library_import(connection, request), now_ms,
        {.failed = [&](const library::Failure& failure) { display.report(failure.file, failure.message); }});

    std::vector<std::string> files;
    for (const std::string& path : request.paths) find_record_files(path, files, display);
    for (const std::string& file : files) import_record_file(file, importer, display);
    importer.flush();

    display.clear();
    std::cout << fmt::format("{} imported, {} duplicates skipped, {} failed\n", importer.totals().imported,
                             importer.totals().duplicates, display.problems());
  } catch (const std::exception& error) {
    display.report("qiguan library import", error.what());
  }
  return display.problems() == 0 ? 0 : 1;
}

}  // namespace qiguan::app
