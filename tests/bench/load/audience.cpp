#include "tests/bench/load/audience.hpp"

namespace qiguan::load {

Audience::Audience(Target& target, const Script& script, const std::string& room_id)
    : target_(target),
      script_(script),
      in_room_(R"("room_id":")" + room_id + '"'),
      watchers_at_(script.plies() + 1),
      arrivals_(script.plies()) {}

void Audience::add(Action watching) {
  Watcher& watcher = watchers_.emplace_back(target_, watchers_.size());
  watcher.on_event = [this, &watcher](const Message& event) { on_event(watcher, event); };
  bring_in(watcher, std::move(watching));
}

void Audience::bring_in(Watcher& watcher, Action watching) {
  watcher.enter([this, &watcher, watching = std::move(watching)] {
    watcher.ask("watch.join", in_room_, [this, &watcher, watching](const Message& reply) {
      set_plies(watcher, script_.check_room(reply));
      watching();
    });
  });
}

void Audience::set_plies(Watcher& watcher, int plies) {
  if (watcher.plies >= 0) --watchers_at_[watcher.plies];
  if (plies >= 0) ++watchers_at_[plies];
  watcher.plies = plies;
}

void Audience::on_event(Watcher& watcher, const Message& event) {
  const std::string_view type = event.text("type");
  if (type == "chat.message") ++counts_.chats_heard;
  if (type != "battle.moved" || watcher.plies < 0) return;
  script_.check_moved(event, watcher.plies);
  Arrivals& arrivals = arrivals_[watcher.plies];
  arrivals.last = now_us();
  if (arrivals.first == 0) arrivals.first = arrivals.last;
  set_plies(watcher, watcher.plies + 1);
  ++counts_.moves_heard;
}

void Audience::stir(Us duration, std::int64_t leavers_per_second, std::int64_t chats_per_second) {
  at_random(duration, leavers_per_second, [this](Watcher& watcher) {
    watcher.quit();
    set_plies(watcher, -1);
    bring_in(watcher, [this] { ++counts_.replaced; });
  });
  at_random(duration, chats_per_second, [this](Watcher& watcher) {
    watcher.ask("chat.send", in_room_ + R"(,"text":"好棋！红方这步马跳得漂亮")",
                [this](const Message&) { ++counts_.chats_sent; });
  });
}

void Audience::at_random(Us duration, std::int64_t per_second, const std::function<void(Watcher&)>& act) {
  Loop& loop = target_.loop;
  for (std::int64_t slot = 0; slot < duration * per_second / kSecond; ++slot) {
    loop.at(now_us() + (slot * kSecond + loop.random_below(kSecond)) / per_second, [this, act] {
      Watcher& watcher = watchers_[target_.loop.random_below(std::ssize(watchers_))];
      if (watcher.plies >= 0) act(watcher);
    });
  }
}

std::vector<Us> Audience::spreads() const {
  std::vector<Us> spreads;
  for (const auto& [first, last] : arrivals_) {
    if (first > 0) spreads.push_back(last - first);
  }
  return spreads;
}

}  // namespace qiguan::load
