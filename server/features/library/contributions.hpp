#pragma once

#include <optional>
#include <string>

#include "server/cluster/membership.hpp"
#include "server/features/accounts/directory.hpp"
#include "server/features/library/library.hpp"
#include "server/features/replays/replays.hpp"

namespace qiguan::library {

// What a user may add to the library and change there: their quota, and who may see it. Tasks throw Refusal
// or Unavailable.
class Contributions {
 public:
  Contributions(const Clock& clock, accounts::Directory& directory, replays::Replays& replays,
                Library& library, const cluster::Membership& membership)
      : clock_(clock), directory_(directory), replays_(replays), library_(library), membership_(membership) {}

  Task<ImportReport> import_text(const Account& by, std::string_view text, bool is_private);
  Task<ImportReport> import_upload(const Account& by, std::string upload_id, std::string filename,
                                   bool is_private);
  // Without a choice, as private as the battle was.
  Task<Addition> save_battle(const Account& by, std::string battle_id, std::optional<bool> is_private);
  Task<Addition> save_record(const Account& by, records::Record record, bool is_private);
  Task<> set_private(const Account& by, GameId id, bool is_private);
  Task<> rename(const Account& by, GameId id, std::string title);
  Task<> erase(const Account& by, GameId id);

 private:
  bool may_publish(const Account& account) const { return account.muted_until <= clock_.wall_ms(); }
  void check_audience(const Account& account, bool is_private) const;
  Task<Contributor> contributor_of(User user, bool is_private);

  const Clock& clock_;
  accounts::Directory& directory_;
  replays::Replays& replays_;
  Library& library_;
  const cluster::Membership& membership_;
};

}  // namespace qiguan::library
