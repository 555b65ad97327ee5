#include "server/features/studies/studies.hpp"

#include <optional>
#include <utility>

#include "server/base/random.hpp"
#include "server/features/library/masking.hpp"
#include "server/features/studies/limits.hpp"
#include "server/features/studies/shapes.hpp"
#include "server/features/studies/study_table.hpp"
#include "server/features/studies/tree.hpp"
#include "server/rpc/router.hpp"

namespace qiguan::studies {

Task<Study> Studies::create(User owner, std::string address, const records::Record& record) {
  constexpr std::size_t kIdLength = 16;  // 80 bits
  const auto filter = words_.filter();
  Study study = co_await analyst_.run([&] { return study_of(library::masked_record(record, *filter)); });
  co_await spend("studies-from:" + address, kCreationsOfAddress, study.head.bytes);
  study.head.id = random_word(kIdLength);
  study.head.owner_id = owner.id;
  study.head.changed_at = clock_.wall_ms();
  const std::int64_t most = owner.guest ? kMaxStudiesOfGuest : kMaxStudiesOfAccount;
  study.members.push_back({std::move(owner), Role::leader});
  co_await database_.write([&](store::Sql& sql) { insert_study(sql, study, most); });
  co_return study;
}

Task<Head> Studies::head(const Account& viewer, std::string id) {
  Head found = co_await database_.read([&](store::Sql& sql) { return load_head(sql, id); });
  if (found.owner_id == viewer.user.id) co_return found;
  const std::optional<Account> leader = co_await directory_.find(found.owner_id);
  if (leader) require_may_meet(viewer.affiliation, leader->affiliation);
  co_return found;
}

Task<Study> Studies::get(const Account& viewer, std::string id) {
  const Head found = co_await head(viewer, id);
  co_await spend("study-reads:" + viewer.user.id, kReadsOfUser, found.bytes);
  co_return co_await database_.read([&](store::Sql& sql) { return load_study(sql, id); });
}

Task<std::vector<Head>> Studies::list(std::string owner_id) {
  co_return co_await database_.read([&](store::Sql& sql) { return studies_of(sql, owner_id); });
}

Task<> Studies::edit(std::string user_id, std::string id, std::size_t cost,
                     const std::function<void(Edit&)>& make) {
  co_await spend("study-changes:" + user_id, kChangesOfUser, cost);
  const Ms now_ms = clock_.wall_ms();
  std::optional<Edit::Outcome> outcome;
  co_await database_.write([&](store::Sql& sql) {
    Edit edit(sql, id, user_id);
    make(edit);
    outcome = edit.finish(now_ms);
  });
  if (!outcome) co_return;
  rpc::JsonWriter event;
  write_change(event, outcome->head, outcome->change);
  channels_.publish(channel_of(id), event.finish());
}

std::string Studies::publishable(const Account& author, const std::string& text) const {
  if (!text.empty()) require_not_muted(author, clock_.wall_ms());
  return words_.mask(text);
}

Task<> Studies::spend(std::string key, rpc::ChatRateLimiter::ByteRate rate, std::size_t bytes) {
  const bool allowed = co_await rate_.take_bytes(std::move(key), rate, bytes);
  if (!allowed) throw rpc::too_fast();
}

}  // namespace qiguan::studies
