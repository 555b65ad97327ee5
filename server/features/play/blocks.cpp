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

}  // namespace qiguan::play
