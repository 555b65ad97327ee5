#include "server/features/lobby/feed.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "server/base/delay.hpp"
#include "server/rpc/shapes.hpp"

namespace qiguan::lobby {
namespace {

bool is_same_entry(const FeedList::Entry& one, const FeedList::Entry& other) {
  return one.id == other.id && one.version == other.version;
}

// For followers who hold the entries `held`.
void add_feed_list(rpc::JsonWriter& out, const FeedList& list, const std::vector<FeedList::Entry>& held) {
  std::vector<const FeedList::Entry*> changed;
  for (const FeedList::Entry& entry : list.entries) {
    if (std::ranges::none_of(held, [&](const FeedList::Entry& old) { return is_same_entry(old, entry); }))
      changed.push_back(&entry);
  }
  out.field(list.name, [&] {
    out.field("ids", list.entries | std::views::transform(&FeedList::Entry::id));
    out.objects("changed", changed, [&](const FeedList::Entry* entry) { out.fields_of(entry->fields); });
    rpc::write_cursor(out, list.next_cursor);
  });
}

}  // namespace

// A frame costs the node 10 to 15 µs for each follower. They get 250 frames a second between them until the
// lists would grow too stale, and never more than 2,000.
Ms feed_pause_ms(std::size_t followers, std::optional<Ms> reading_ms) {
  constexpr Ms kShortestMs = 500;
  constexpr Ms kStaleMs = 8 * kSecondMs;
  if (!reading_ms) return kShortestMs;  // newcomers wait for the next try, and their other requests with them
  const auto pause_for = [&](Ms frames_a_second) {
    return static_cast<Ms>(followers) * kSecondMs / frames_a_second;
  };
  return std::max(std::clamp(std::max(pause_for(250), 10 * *reading_ms), kShortestMs, kStaleMs),
                  pause_for(2000));
}

Feed::Feed(Loop& loop, Clock& clock, delivery::Channels& channels, std::string channel, Read read)
    : loop_(loop), clock_(clock), channels_(channels), channel_(std::move(channel)), read_(std::move(read)) {}

Task<> Feed::follow(const rpc::Caller& caller, rpc::JsonWriter& reply) {
  if (!whole_) {
    co_await suspend([&](Resume<> resume) {
      waiting_.push_back(std::move(resume));
      if (!std::exchange(is_reading_, true)) post(loop_, [this] { spawn(loop_, keep_reading()); });
    });
  }
  net::Connection* connection = caller.connection();
  if (!connection || !whole_) co_return;
  channels_.join_here(*connection, caller.user().id, channel_);
  reply.fields_of(*whole_);
}

void Feed::unfollow(const rpc::Caller& caller) {
  if (const net::Connection* connection = caller.connection()) channels_.leave(*connection, channel_);
}

Task<> Feed::keep_reading() {
  while (!waiting_.empty() || channels_.has_members_here(channel_)) {
    const Ms began = clock_.now_ms();
    std::exception_ptr failure;
    std::optional<Ms> reading_ms;
    try {
      std::vector<FeedList> lists = co_await read_();
      publish(std::move(lists));
      reading_ms = clock_.now_ms() - began;
    } catch (const std::exception&) {
      failure = std::current_exception();  // followers keep what they have until a reading succeeds
      whole_.reset();
    }
    const std::vector<Resume<>> served = std::exchange(waiting_, {});
    for (const Resume<>& resume : served) resume(failure, std::monostate());
    co_await delay(clock_, feed_pause_ms(channels_.count_members_here(channel_), reading_ms));
  }
  lists_.clear();
  whole_.reset();
  is_reading_ = false;
}

void Feed::publish(std::vector<FeedList> lists) {
  rpc::JsonWriter event;
  event.field("type", "lobby.changed");
  bool any_changed = false;
  for (std::size_t i = 0; i < lists_.size(); ++i) {
    if (lists[i].next_cursor == lists_[i].next_cursor &&
        std::ranges::equal(lists[i].entries, lists_[i].entries, is_same_entry))
      continue;
    add_feed_list(event, lists[i], lists_[i].entries);
    any_changed = true;
  }
  if (any_changed) channels_.send_here(channel_, net::text_frame(event.finish()));
  lists_ = std::move(lists);
  rpc::JsonWriter& whole = whole_.emplace();
  for (const FeedList& list : lists_) add_feed_list(whole, list, {});
}

}  // namespace qiguan::lobby
