#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "tests/sim/machine.hpp"
#include "tests/sim/referee.hpp"

namespace qiguan::sim {

// One browser tab of a user. It speaks the protocol as a careful client would, and does things at random.
class Player {
 public:
  enum class Mood : std::uint8_t { playing, resting, gone };

  Player(World& world, Referee& referee, std::deque<Machine>& machines, std::string user_id,
         std::string token, bool watches);

  void set_mood(Mood mood) { mood_ = mood; }
  // Against its room's owner, when all has been quiet for a while.
  void check_view(const std::map<std::string, rooms::Room>& rooms);

 private:
  using Json = nlohmann::json;
  using OnReply = std::function<void(const Json&)>;

  struct View {
    std::string id;
    std::int64_t seq = 0;
    std::string status;
    std::optional<int> seat;
    bool ready = false;
    History history;
    int turn = 0;
    Json legal;
    Json offer;
  };

  void tick();
  void connect();
  void hang_up();
  void on_message(const std::string* text);
  void on_event(const Json& event);
  void take_room(const Json& room);
  void take_view(const Json& view);
  void ask(const std::string& type, Json fields, OnReply on_reply = nullptr);
  void ask_in_room(const std::string& type, Json fields = Json::object(), OnReply on_reply = nullptr);
  void check_seqs();
  void find_room();
  void find_battle_to_watch();
  void act_at_table();
  void act_in_battle();
  void move();

  World& world_;
  Referee& referee_;
  std::deque<Machine>& machines_;
  std::string user_id_;
  std::string token_;
  bool watches_;
  Mood mood_ = Mood::playing;
  std::shared_ptr<Socket> socket_;
  bool logged_in_ = false;
  bool behind_ = false;
  std::int64_t last_id_ = 0;
  std::map<std::int64_t, OnReply> waiting_;
  Ms answer_due_ = 0;
  std::optional<View> room_;
};

}  // namespace qiguan::sim
