#include "server/base/turnstile.hpp"

namespace qiguan {

Task<Turnstile::Pass> Turnstile::enter() {
  if (line_->occupied)
    co_await suspend<>([&](Resume<> resume) { line_->waiting.push_back(std::move(resume)); });
  line_->occupied = true;
  co_return Pass(nullptr, [weak = std::weak_ptr(line_)](void*) {
    const auto line = weak.lock();
    if (!line) return;
    line->occupied = !line->waiting.empty();
    if (!line->occupied) return;
    post(line->loop, [next = std::move(line->waiting.front())] { next(nullptr, {}); });
    line->waiting.pop_front();
  });
}

}  // namespace qiguan
