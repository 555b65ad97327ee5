#include "server/maintenance/library_import.hpp"

#include <fcntl.h>

#include <algorithm>
#include <iostream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include "server/features/accounts/account_table.hpp"
#include "server/features/library/importer.hpp"
#include "server/maintenance/files.hpp"
#include "server/maintenance/import_display.hpp"
#include "server/store/migrations.hpp"

namespace qiguan::maintenance {
namespace {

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
  const auto draw = [&] { display.draw(importer.totals().imported, importer.totals().duplicates); };
  try {
    const File input(file, O_RDONLY);
    importer.open(file, [&](std::span<char> buffer) {
      const std::size_t count = input.read(buffer);
      display.pass_bytes(count);
      return count;
    });
    while (importer.step()) draw();
  } catch (const std::system_error& error) {
    display.report(file, "cannot read it: " + error.code().message());
  }
  draw();
}

// Also brings the database's tables up to date, as no server may have run yet.
library::Contributor prepare_library_import(library::Connection& connection, const LibraryImport& request) {
  library::Contributor by{.is_private = request.is_private};
  connection.read([&](store::Sql& sql) {
    migrate(sql);
    if (request.owner_account.empty()) return;
    const std::optional<std::string> user_id = accounts::user_id_of_account(sql, request.owner_account);
    if (!user_id) throw std::invalid_argument("there is no account named " + request.owner_account);
    by.user_id = *user_id;
  });
  return by;
}

}  // namespace

bool import_into_library(store::Database::Opener open_database, const LibraryImport& request, Ms now_ms) {
  ImportDisplay display;
  library::Connection connection(std::move(open_database));
  library::Importer importer(
      connection, prepare_library_import(connection, request), now_ms,
      {.failed = [&](const library::Problem& failure) { display.report(failure.file, failure.message); },
       .warned = [&](const library::Problem& warning) { display.warn(warning.file, warning.message); }});

  std::vector<std::string> files;
  for (const std::string& path : request.paths) find_record_files(path, files, display);
  for (const std::string& file : files) import_record_file(file, importer, display);
  importer.flush();

  display.clear();
  std::cout << fmt::format("{} imported, {} duplicates skipped, {} failed\n", importer.totals().imported,
                           importer.totals().duplicates, display.problems());
  return display.problems() == 0;
}

}  // namespace qiguan::maintenance
