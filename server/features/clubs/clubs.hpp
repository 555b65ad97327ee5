#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/delivery/user_notifier.hpp"
#include "server/features/accounts/directory.hpp"
#include "server/features/accounts/throttle.hpp"
#include "server/features/clubs/club_table.hpp"
#include "server/features/moderation/audit_log.hpp"

namespace qiguan::clubs {

// A club as one user finds it.
struct ClubView {
  Club club;
  std::optional<Role> role;
  bool applied = false;
  bool is_admin = false;
  std::size_t applications = 0;  // counted for managers
};

// What is absent stays.
struct ClubEdit {
  std::string club_id;
  std::optional<std::string> name;
  std::optional<std::string> notice;
  std::optional<bool> listed;
  bool new_key = false;
};

// The life of clubs, and who joins and leaves them. `by` is the id of the user who asks. Tasks throw Refusal
// or Unavailable.
class Clubs {
 public:
  using Closed = std::function<void(store::Sql&, const std::string& club_id)>;

  Clubs(const Clock& clock, store::Database& database, accounts::Directory& directory,
        accounts::Throttle& throttle, delivery::UserNotifier& notifier, moderation::AuditLog& audit)
      : clock_(clock),
        database_(database),
        directory_(directory),
        throttle_(throttle),
        notifier_(notifier),
        audit_(audit) {}

  // In the transaction that erases a club.
  void on_closed(Closed hook) { closed_hooks_.push_back(std::move(hook)); }

  Task<ClubView> view(std::string by, std::string club_id);
  // Gives its id.
  Task<std::string> found(Account founder, std::string name, bool listed);
  // By a manager, or by an admin, for whom the audit log gets `context`.
  Task<> edit(moderation::AuditContext context, ClubEdit change);
  Task<> close(std::string by, std::string club_id);

  // Without a key it is an application.
  Task<> join(std::string by, std::string club_id, std::optional<std::string> key);
  // Also withdraws an application.
  Task<> leave(std::string by, std::string club_id);
  Task<> answer(std::string by, std::string club_id, std::string user_id, bool accept);
  // Whoever makes another the owner becomes a manager.
  Task<> appoint(std::string by, std::string club_id, std::string user_id, Role role);
  // A pupil's account becomes an ordinary one.
  Task<> remove(std::string by, std::string club_id, std::string user_id);

  // Runs `job` in a transaction that holds the club, then tells every node and the user.
  Task<> change_member(std::string club_id, std::string user_id, std::function<void(store::Sql&)> job);
  // For a user who is being erased. Their clubs pass on. Throws Refusal if pupils would have no manager.
  void erase_user(store::Sql& sql, const std::string& user_id) const;

 private:
  void close(store::Sql& sql, const std::string& club_id) const;
  void pass_on(store::Sql& sql, const std::string& club_id) const;

  const Clock& clock_;
  store::Database& database_;
  accounts::Directory& directory_;
  accounts::Throttle& throttle_;
  delivery::UserNotifier& notifier_;
  moderation::AuditLog& audit_;
  std::vector<Closed> closed_hooks_;
};

// Throws Refusal for one who is no member.
Member get_member(store::Sql& sql, const std::string& club_id, const std::string& user_id);

}  // namespace qiguan::clubs
