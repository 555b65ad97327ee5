#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/delivery/channels.hpp"
#include "server/rpc/caller.hpp"
#include "server/rpc/json_writer.hpp"

namespace qiguan::lobby {

// The first page of a list, as one reading found it.
struct FeedList {
  struct Entry {
    std::string id;
    std::string version;  // differs whenever followers must be sent the entry again
    rpc::JsonWriter fields;
  };

  std::string_view name;
  std::vector<Entry> entries;
  std::string next_cursor;
};

// Between two readings of a feed, which bounds what it costs a node. One that failed has no `reading_ms`.
Ms feed_pause_ms(std::size_t followers, std::optional<Ms> reading_ms);

// Pushes some lists to the connections of this node that follow them. They are read again and again while any
// does, and what has changed goes to all in one frame. So they must not depend on who follows.
class Feed {
 public:
  // Gives the same lists each time, in the same order.
  using Read = std::function<Task<std::vector<FeedList>>()>;

  Feed(Loop& loop, Clock& clock, delivery::Channels& channels, std::string channel, Read read);

  // Adds the whole lists to the reply, which must go out in this turn of the loop, and so before any change.
  // Throws what the reading throws.
  Task<> follow(const rpc::Caller& caller, rpc::JsonWriter& reply);
  void unfollow(const rpc::Caller& caller);

 private:
  Task<> keep_reading();
  void publish(std::vector<FeedList> lists);

  Loop& loop_;
  Clock& clock_;
  delivery::Channels& channels_;
  std::string channel_;
  Read read_;
  std::vector<FeedList> lists_;           // as the followers have them
  std::optional<rpc::JsonWriter> whole_;  // the same for a newcomer, unless the last reading failed
  std::vector<Resume<>> waiting_;         // for the next reading; each is a connection's open request
  bool is_reading_ = false;
};

}  // namespace qiguan::lobby
