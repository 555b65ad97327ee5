#include "server/lobby/blocks.hpp"

#include "server/base/bot.hpp"

namespace qiguan::lobby {

Task<bool> Blocks::has_blocked(std::string user_id, std::string other_id) {
  if (user_id.empty() || is_bot(user_id)) co_return false;
  if (const Visitor* here = presence_.find(user_id)) co_return here->account.blocked.contains(other_id);
  const std::optional<Sighting> elsewhere = co_await online_.find(user_id);
  if (elsewhere) co_return elsewhere->blocked.contains(other_id);
  const std::optional<store::Account> offline = co_await directory_.find(user_id);
  co_return offline && offline->blocked.contains(other_id);
}

}  // namespace qiguan::lobby
