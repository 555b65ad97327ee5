#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/delivery/services.hpp"
#include "server/features/tournaments/repository.hpp"
#include "server/rooms/events.hpp"
#include "server/rpc/json_writer.hpp"
#include "server/rpc/page_coalescer.hpp"

namespace qiguan::tournaments {

// The numbers of some boards, in order; nothing for all.
using BoardChoice = std::optional<std::vector<int>>;

// What the audience sees of the boards. It listens on each room's owner, which holds a view back for the
// tournament's delay. Nothing else has it meanwhile, so if the owner dies, the board stands still until the
// next owner's first view is due.
class BoardFeed final : public rooms::Listener {
 public:
  static constexpr std::size_t kMaxHeldBack = 200'000;

  BoardFeed(Loop& loop, Clock& clock, store::LiveStore& live, delivery::Channels& channels,
            rpc::PageCoalescer& pages, Repository& repository);

  void on_event(const rooms::Room& room, const rooms::Event& event) override;
  // Shows a result that was set outside the board's room, after the tournament's delay.
  void on_ruling(const std::string& tournament_id, BoardNumber number);

  static std::vector<std::string> channels_of(const std::string& tournament_id, const BoardChoice& choice);
  // Adds the latest view of each board, as `boards`. Throws Unavailable.
  Task<> add_views(rpc::JsonWriter& reply, const Summary& tournament, const BoardChoice& choice);

 private:
  // Kept packed in the live store, so add fields only at the end.
  struct View {
    BoardNumber number;
    std::int64_t version = 0;
    std::size_t ply = 0;
    std::string fen;
    int turn = 0;
    std::string last_move;
    bool swapped = false;
    std::vector<Ms> clocks_ms;
    bool paused = false;
    std::string result;
    Ms shown_at = 0;  // by the wall clock
    bool is_final = false;
  };
  struct HeldBack {
    std::string tournament_id;
    View view;
  };

  static void write_view(rpc::JsonWriter& out, const View& view);
  void show(const std::string& tournament_id, View view);
  void keep(std::string key, const View& view);
  void publish(const std::string& tournament_id, const View& view);
  void show_due();
  Task<std::optional<View>> find_view(std::string key);
  Task<> show_ruling(std::string tournament_id, BoardNumber number);
  Task<> write_views(std::string tournament_id, std::vector<int> boards, rpc::JsonWriter& out, PageRequest);

  Loop& loop_;
  Clock& clock_;
  store::LiveStore& live_;
  delivery::Channels& channels_;
  rpc::PageCoalescer& pages_;
  Repository& repository_;
  std::multimap<Ms, HeldBack> held_back_;  // by when each is due
  Alarm next_due_;
};

}  // namespace qiguan::tournaments
