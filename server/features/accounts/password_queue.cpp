#include "server/features/accounts/password_queue.hpp"

#include "server/base/refusal.hpp"
#include "server/features/accounts/secrets.hpp"

namespace qiguan::accounts {

std::shared_ptr<AsyncMutex> PasswordQueue::queue_of(const std::string& address) {
  if (const auto found = queues_->find(address); found != queues_->end()) {
    if (found->second.use_count() >= kMaxPerAddress)
      throw Refusal(Code::rate_limited, "Too many logins from your address are waiting; try again.");
    return found->second.lock();
  }
  if (queues_->size() >= kMaxAddresses) throw Unavailable("too many passwords are waiting to be checked");
  std::shared_ptr<AsyncMutex> queue(new AsyncMutex(loop_), [queues = queues_, address](AsyncMutex* unused) {
    queues->erase(address);
    delete unused;
  });
  queues_->emplace(address, queue);
  return queue;
}

Task<PasswordQueue::Turn> PasswordQueue::enter(std::string address) {
  Turn turn{queue_of(address)};
  turn.guard = co_await turn.queue->lock();
  co_return turn;
}

Task<std::string> PasswordQueue::hash(const Turn&, std::string password) {
  const AsyncMutex::Guard guard = co_await hasher_turns_.lock();
  co_return co_await hasher_.run([&] { return hash_password(password); });
}

Task<bool> PasswordQueue::matches(const Turn&, std::string known_hash, std::string password) {
  const AsyncMutex::Guard guard = co_await hasher_turns_.lock();
  co_return co_await hasher_.run([&] { return is_password(known_hash, password); });
}

}  // namespace qiguan::accounts
