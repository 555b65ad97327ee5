#include "tests/sim/referee.hpp"

#include <fmt/format.h>

#include "server/base/packing.hpp"

namespace qiguan::sim {

Referee::Referee(World& world, Stores& stores, Allowances allowances)
    : world_(world), stores_(stores), allowances_(allowances) {
  stores.on_published = [this](const std::string& message) { on_published(message); };
}

void Referee::note_stopped(const std::string& node, bool stopped) {
  if (stopped) {
    stopped_since_.try_emplace(node, world_.now());
  } else {
    stopped_since_.erase(node);
  }
}

void Referee::note_shown(const std::string& room_id, std::int64_t seq, const History& history) {
  const History& known = shown_.try_emplace({room_id, seq}, history).first->second;
  world_.require(known == history || may_fork_, [&] {
    return fmt::format("room {} has two histories at seq {}: {} and {}", room_id, seq,
                       fmt::join(known.moves, " "), fmt::join(history.moves, " "));
  });
}

void Referee::note_acknowledged(const std::string& battle_id, std::size_t ply, const std::string& move,
                                std::int64_t seq) {
  acknowledged_.push_back({battle_id, ply, move, seq});
}

void Referee::note_undo_granted(const std::string& battle_id, std::size_t ply, std::int64_t seq) {
  std::int64_t& latest = undo_seqs_[{battle_id, ply}];
  latest = std::max(latest, seq);
}

void Referee::note_result(const History& history, const std::string& result, const std::string& reason) {
  const std::string outcome = result + ' ' + reason;
  const Result& known = results_.try_emplace(history.battle_id, Result{history, outcome}).first->second;
  world_.require(known.outcome == outcome || allowances_.lost_moves, [&] {
    return fmt::format("battle {} ended twice: {} and {}", history.battle_id, known.outcome, outcome);
  });
}

void Referee::on_published(const std::string& message) {
  constexpr std::string_view kTopic = "News ";
  if (!message.starts_with(kTopic)) return;
  const std::size_t blank = message.find(' ', kTopic.size());
  const std::string writer = message.substr(kTopic.size(), blank - kTopic.size());
  const auto news = packing::unpack<rooms::News>(std::string_view(message).substr(blank));

  const std::string& owner = owners_.try_emplace({news.room_id, news.epoch}, writer).first->second;
  world_.require(owner == writer || may_fork_,
                 [&] { return fmt::format("room {} has two owners in epoch {}", news.room_id, news.epoch); });
  Written& room = written_[news.room_id];
  if (std::pair(news.epoch, news.former_seq) < std::pair(room.epoch, room.seq)) {
    world_.require(news.epoch == room.epoch || allowances_.lost_moves,
                   [&] { return fmt::format("a former owner wrote to room {}", news.room_id); });
    return;
  }
  if (news.epoch != news.former_epoch) ++takeovers_;
  for (const rooms::Event& event : news.events) {
    if (!allowances_.lost_moves) follow_seats(news.room_id, event);
    if (!allowances_.lost_data) follow_clocks(news.room_id, event);
  }
  room.epoch = news.epoch;
  room.seq = news.former_seq + std::ssize(news.events);
  room.owner = writer;
  room.at = world_.now();
}

void Referee::follow_seats(const std::string& room_id, const rooms::Event& event) {
  if (const auto* seated = std::get_if<rooms::Seated>(&event)) {
    const auto taken = seats_.try_emplace(seated->user.id, room_id);
    world_.require(taken.second, [&] {
      return fmt::format("{} sits in {} and in {}", seated->user.id, taken.first->second, room_id);
    });
  }
  if (const auto* unseated = std::get_if<rooms::Unseated>(&event)) seats_.erase(unseated->user_id);
  if (std::holds_alternative<rooms::Closed>(event))
    std::erase_if(seats_, [&](const auto& seat) { return seat.second == room_id; });
}

// A move costs no more than its turn lasted, less the time in which the room had no running owner.
void Referee::follow_clocks(const std::string& room_id, const rooms::Event& event) {
  constexpr Ms kUnforgivenMs = 1300;  // a slow write, and a stall too short to be noticed
  Written& room = written_[room_id];
  if (const auto* resumed = std::get_if<rooms::Resumed>(&event); resumed && resumed->by_new_owner) {
    const auto stopped = stopped_since_.find(room.owner);
    if (stopped != stopped_since_.end())
      room.downtime_ms += world_.now() - std::max(stopped->second, room.turn_began);
  }
  if (std::holds_alternative<rooms::Started>(event)) {
    room.clocks = {{kTotalMs, kTotalMs}};
  } else if (std::holds_alternative<rooms::Undone>(event)) {
    room.clocks.pop_back();
  } else if (const auto* moved = std::get_if<rooms::Moved>(&event)) {
    std::array<Ms, 2> clocks = room.clocks.back();
    Ms& own = clocks[(room.clocks.size() - 1) % 2];
    // Quick join has a longer clock than the others.
    const Ms charged = moved->total_left_ms > kTotalMs && own == kTotalMs ? 0 : own - moved->total_left_ms;
    const Ms due = world_.now() - room.turn_began - room.downtime_ms;
    world_.require(charged >= 0 && charged <= due + kUnforgivenMs, [&] {
      return fmt::format("a move in room {} cost {} ms, where {} were due", room_id, charged, due);
    });
    own = moved->total_left_ms;
    room.clocks.push_back(clocks);
  } else {
    return;
  }
  room.turn_began = world_.now();
  room.downtime_ms = 0;
}

}  // namespace qiguan::sim
