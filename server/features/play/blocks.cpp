#include "server/features/play/blocks.hpp"

#include "server/base/bot.hpp"

namespace qiguan::play {

Task<bool> Blocks::has_blocked(std::string user_id, std::string other_id) {
  if (user_id.empty() || is_bot(user_id)) co_return false;
  if (const delivery::OnlineUser* here = presence_.find(user_id))
    co_return here->account.blocked.contains(other_id);
  const std::optional<delivery::PresenceEntry> elsewhere = co_await online_.find(user_id);
  if (elsewhere) co_return elsewhere->blocked.contains(other_id);
  const std::optional<Account> offline = co_await directory_.find(user_id);
  co_return offline && offline->blocked.contains(other_id);
}

Task<bool> Blocks::are_kept_apart(std::string user_id, std::string other_id) {
  if (user_id.empty() || other_id.empty() || is_bot(user_id) || is_bot(other_id)) co_return false;
  const Affiliation one = co_await affiliation_of(std::move(user_id));
  const Affiliation other = co_await affiliation_of(std::move(other_id));
  co_return !may_meet(one, other);
}

Task<Affiliation> Blocks::affiliation_of(std::string user_id) {
  if (const delivery::OnlineUser* here = presence_.find(user_id)) co_return here->account.affiliation;
  const std::optional<delivery::PresenceEntry> elsewhere = co_await online_.find(user_id);
  if (elsewhere) co_return elsewhere->affiliation;
  const std::optional<Account> offline = co_await directory_.find(user_id);
  co_return offline ? offline->affiliation : Affiliation();
}

}  // namespace qiguan::play
