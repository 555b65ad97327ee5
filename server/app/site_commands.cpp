#include "server/app/site_commands.hpp"

#include <chrono>
#include <iostream>
#include <stdexcept>

#include "server/app/stores.hpp"
#include "server/features/moderation/moderation.hpp"
#include "server/maintenance/backup.hpp"
#include "server/maintenance/move.hpp"
#include "server/store/migrations.hpp"

namespace qiguan::app {
namespace {

Ms wall_clock_ms() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

maintenance::DataFolder embedded_site(const Settings& settings) {
  if (!settings.mysql) return {settings.data};
  throw std::invalid_argument(
      "backup and restore are for the embedded store, but the settings name Redis and MySQL; use mysqldump");
}

}  // namespace

void run_set_admin(const Settings& settings, const std::string& account, bool admin) {
  if (!settings.mysql) embedded_site(settings).require_site();
  const auto lock = claim_stores(settings, maintenance::FolderLock::Use::beside_server);
  const auto sql = database_opener(settings)();
  migrate(*sql);
  sql->in_transaction([&] { moderation::set_admin(*sql, account, admin, wall_clock_ms()); });
  std::cout << account << (admin ? " is an admin now.\n" : " is no admin now.\n");
}

bool run_library_import(const Settings& settings, const maintenance::LibraryImport& request) {
  if (request.is_private && request.owner_account.empty())
    throw std::invalid_argument("--private needs --owner, or nobody could see the games");
  const auto lock = claim_stores(settings, maintenance::FolderLock::Use::beside_server);
  return import_into_library(database_opener(settings), request, wall_clock_ms());
}

void run_backup(const Settings& settings, const std::string& file, bool replace) {
  back_up(embedded_site(settings), file, replace, wall_clock_ms(), std::cout);
}

void run_restore(const Settings& settings, const std::string& file, bool replace) {
  restore(embedded_site(settings), file, replace, wall_clock_ms(), std::cout);
}

void run_move(const Settings& settings) {
  if (!settings.redis || !settings.mysql)
    throw std::invalid_argument("a move needs --redis and --mysql, which say where the site in --data goes");
  maintenance::move_site({settings.data}, *settings.redis, *settings.mysql, std::cout);
}

}  // namespace qiguan::app
