#pragma once

#include <functional>
#include <memory>
#include <string>
#include <unordered_map>

#include "server/features/computer/search_pool.hpp"
#include "server/features/computer/tactics.hpp"
#include "server/rooms/rooms.hpp"

namespace qiguan::computer {

// Plays the bots of the rooms whose events it hears. Any event is enough to set a bot thinking, so a battle
// goes on wherever its room is taken up.
class Opponents final : public rooms::Listener {
 public:
  static constexpr Ms kRetryMs = 250;
  // The address whose share a user's bot counts against; empty for none.
  using AddressOf = std::function<std::string(const std::string& user_id)>;

  Opponents(Loop& loop, Clock& clock, rooms::Rooms& rooms, SearchPool& pool, Options options,
            AddressOf address_of = nullptr)
      : loop_(loop),
        clock_(clock),
        rooms_(rooms),
        pool_(pool),
        options_(std::move(options)),
        address_of_(std::move(address_of)) {}

  void on_event(const rooms::Room& room, const rooms::Event& event) override;

 private:
  struct PendingSearch;
  // Tasks hold a search weakly, and end once it has been dropped.
  using WeakSearch = std::weak_ptr<PendingSearch>;

  void begin(const rooms::Room& room, const BotTurn& turn);
  Task<> think(WeakSearch weak, Question question, Timing timing, std::string address);
  Task<> act(WeakSearch weak, std::string room_id, rooms::Command command);
  Task<> look_again(WeakSearch weak, std::string room_id);
  void go_on(const std::string& room_id);

  Loop& loop_;
  Clock& clock_;
  rooms::Rooms& rooms_;
  SearchPool& pool_;
  Options options_;
  AddressOf address_of_;
  std::unordered_map<std::string, std::shared_ptr<PendingSearch>> searches_;  // by room
};

}  // namespace qiguan::computer
