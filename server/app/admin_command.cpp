#include "server/app/admin_command.hpp"

#include <iostream>

#include "server/app/stores.hpp"
#include "server/base/system_clock.hpp"
#include "server/moderation/moderation.hpp"
#include "server/store/migrations.hpp"

namespace qiguan::app {

void run_set_admin(const Settings& settings, const std::string& account, bool admin) {
  Loop loop;
  const auto sql = database_opener(settings)();
  migrate(*sql, settings.mysql ? "mysql" : "sqlite");
  sql->in_transaction([&] { moderation::set_admin(*sql, account, admin, SystemClock(loop).now_ms()); });
  std::cout << account << (admin ? " is an admin now.\n" : " is no admin now.\n");
}

}  // namespace qiguan::app
