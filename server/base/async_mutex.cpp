#include "server/base/async_mutex.hpp"

namespace qiguan {

Task<AsyncMutex::Guard> AsyncMutex::lock() {
  if (state_->locked)
    co_await suspend<>([&](Resume<> resume) { state_->waiting.push_back(std::move(resume)); });
  state_->locked = true;
  co_return Guard(nullptr, [weak = std::weak_ptr(state_)](void*) {
    const auto state = weak.lock();
    if (!state) return;
    state->locked = !state->waiting.empty();
    if (!state->locked) return;
    post(state->loop, [next = std::move(state->waiting.front())] { next(nullptr, {}); });
    state->waiting.pop_front();
  });
}

}  // namespace qiguan
