#include "tests/bench/load/table.hpp"

#include <algorithm>
#include <utility>

namespace qiguan::load {

Table::Table(Target& target, const Script& script, int number, bool rated)
    : target_(target),
      script_(script),
      number_(number),
      rated_(rated),
      players_{Client(target, number), Client(target, number + 1)} {
  for (const int seat : {0, 1}) {
    players_[seat].on_event = [this, seat](const Message& event) { on_event(seat, event); };
    players_[seat].on_resumed = [this, seat](const Message& reply) { on_room(seat, reply); };
  }
}

void Table::open(int plies, const Action& opened) {
  length_ = plies;
  opened_ = opened;
  const auto account = [this](int seat) {
    return rated_ ? "load_" + std::to_string(target_.home) + '_' + std::to_string(2 * number_ + seat) : "";
  };
  players_[0].enter([this, account] { players_[1].enter([this] { create_room(); }, account(1)); },
                    account(0));
}

void Table::create_room() {
  stage_ = Stage::opening;
  sent_ = 0;
  heard_ = {-1, -1};
  std::string terms = R"("game":"xiangqi","seat":0,"clock":{"total_ms":3600000},"rated":)";
  players_[0].ask("room.create", terms.append(rated_ ? "true" : "false"), [this](const Message& reply) {
    room_id_ = reply.inside("room").text("id");
    players_[1].ask("room.join", in_room(), [this](const Message&) {
      for (Client& player : players_) {
        if (target_.like_browser) player.ask("chat.history", in_room());
        player.ask("room.ready", in_room(R"(,"ready":true)"));
      }
    });
  });
}

void Table::move(Action heard) {
  due_.push_back(std::move(heard));
  advance();
}

void Table::ping_when_quiet(Us quiet_us) {
  for (Client& player : players_) player.ping_when_quiet(quiet_us);
}

void Table::advance() {
  if (stage_ != Stage::playing || in_flight_ || due_.empty()) return;
  if (sent_ == length_) {
    stage_ = Stage::closing;
    return players_[sent_ % 2].ask("battle.resign", in_room());
  }
  in_flight_ = true;
  const int ply = sent_++;
  std::string fields = R"(,"ply":)" + std::to_string(ply) + R"(,"move":")" + script_.move(ply) + '"';
  if (target_.like_browser) fields.append(R"(,"after_seq":)").append(std::to_string(seqs_[ply % 2]));
  players_[ply % 2].ask("battle.move", in_room(fields));
}

void Table::leave_room() {
  ++battles_finished_;
  length_ = script_.plies();
  players_[0].ask("room.leave", in_room(), [this](const Message&) {
    players_[1].ask("room.leave", in_room(), [this](const Message&) { create_room(); });
  });
}

void Table::on_event(int seat, const Message& event) {
  const std::string_view type = event.text("type");
  if (target_.like_browser && event.number("seq") >= 0) seqs_[seat] = event.number("seq");
  if (type == "battle.moved") return on_moved(seat, event);
  if (type == "room.changed" && event.text("status") == "BATTLE") return on_room(seat, event);
  if (type == "battle.ended") {
    event.require(stage_ == Stage::closing && event.text("reason") == "resignation", "a battle ended early");
  }
  if (seat == 0 && type == (rated_ ? "battle.rated" : "battle.ended")) leave_room();
}

void Table::on_moved(int seat, const Message& event) {
  const int ply = heard_[seat];
  if (target_.faults_expected && event.number("ply") != ply) {
    if (event.number("ply") < ply) return;
    return players_[seat].ask("room.get", in_room(),
                              [this, seat](const Message& reply) { on_room(seat, reply); });
  }
  script_.check_moved(event, ply);
  if (seat != ply % 2) script_.check_legal(event, ply);
  hear(seat, ply + 1);
}

void Table::on_room(int seat, const Message& room) {
  // Another node may be a little behind. Had the move been lost, the next one would be refused.
  hear(seat, std::max(heard_[seat], script_.check_room(room)));
}

void Table::hear(int seat, int plies) {
  heard_[seat] = plies;
  if (stage_ == Stage::opening && heard_[1 - seat] == 0) {
    stage_ = Stage::playing;
    if (opened_) std::exchange(opened_, {})();
    for (const Action& started : on_start_) started();
  }
  if (in_flight_ && heard_[sent_ % 2] == sent_) {
    in_flight_ = false;
    due_.front()();
    due_.pop_front();
  }
  advance();
}

std::string Table::in_room(std::string_view fields) const {
  return (R"("room_id":")" + room_id_ + '"').append(fields);
}

}  // namespace qiguan::load
