#include "tests/sim/player.hpp"

#include <fmt/core.h>

namespace qiguan::sim {
namespace {

// Longer than any pause, with a failover after it.
constexpr Ms kLongestAnswerMs = 40 * kSecondMs;

bool is_ok(const nlohmann::json& reply) {
  return reply.at("ok");
}

}  // namespace

Player::Player(World& world, Referee& referee, std::deque<Machine>& machines, std::string user_id,
               std::string token, bool watches)
    : world_(world),
      referee_(referee),
      machines_(machines),
      user_id_(std::move(user_id)),
      token_(std::move(token)),
      watches_(watches) {
  world.after(world.between(20, 300), [this] { tick(); });
}

void Player::tick() {
  if (mood_ == Mood::gone) return hang_up();
  world_.after(world_.between(20, mood_ == Mood::playing ? 500 : 1000), [this] { tick(); });
  world_.require(waiting_.empty() || world_.now() < answer_due_, [&] { return user_id_ + " got no answer"; });
  if (socket_ && world_.rough && world_.one_in(waiting_.empty() ? 100 : 25)) return hang_up();
  if (!socket_) return connect();
  if (!waiting_.empty()) return;
  if (!logged_in_) return hang_up();
  if (behind_ && room_) return ask_in_room("room.get");
  if (mood_ == Mood::resting || world_.one_in(15)) return check_seqs();
  if (!room_ || (!room_->seat && world_.one_in(15))) return watches_ ? find_battle_to_watch() : find_room();
  if (!room_->seat) return;
  if (room_->status == "BATTLE") return act_in_battle();
  act_at_table();
}

void Player::connect() {
  socket_ = world_.pick(machines_).connect([this](const std::string* text) { on_message(text); });
  if (socket_)
    ask("auth.resume", {{"token", token_}}, [this](const Json& reply) { logged_in_ = is_ok(reply); });
}

void Player::hang_up() {
  if (socket_) std::exchange(socket_, nullptr)->close();
  waiting_.clear();
  room_.reset();
  logged_in_ = false;
}

void Player::ask(const std::string& type, Json fields, OnReply on_reply) {
  fields["id"] = ++last_id_;
  fields["type"] = type;
  waiting_[last_id_] = std::move(on_reply);
  answer_due_ = world_.now() + kLongestAnswerMs;
  const std::string text = fields.dump();
  world_.trace(user_id_, text);
  socket_->send(text);
}

void Player::ask_in_room(const std::string& type, Json fields, OnReply on_reply) {
  fields["room_id"] = room_->id;
  ask(type, std::move(fields), [this, id = room_->id, on_reply = std::move(on_reply)](const Json& reply) {
    if (on_reply) on_reply(reply);
    if (!is_ok(reply) && reply.at("error").at("code") == "not_found" && room_ && room_->id == id)
      room_.reset();
  });
}

void Player::on_message(const std::string* text) {
  if (!text) return hang_up();
  world_.trace(user_id_, *text);
  const Json message = Json::parse(*text);
  if (!message.contains("ok")) return on_event(message);
  const auto request = waiting_.extract(message.at("id").get<std::int64_t>());
  world_.require(is_ok(message) || (message.at("error").at("code") != "bad_request" &&
                                    message.at("error").at("code") != "unauthenticated"),
                 [&] { return user_id_ + " was refused: " + *text; });
  if (message.contains("room") && !message.at("room").is_null()) take_room(message.at("room"));
  if (request.mapped()) request.mapped()(message);
}

void Player::on_event(const Json& event) {
  const std::string type = event.at("type");
  if (event.contains("room")) return take_room(event.at("room"));
  if (type == "invite.received")
    return ask("invite.answer", {{"invite_id", event.at("invite_id")}, {"accept", mood_ == Mood::playing}});
  if (!room_ || event.value("room_id", "") != room_->id) return;
  if (type == "room.removed") return room_.reset();
  if (!event.contains("seq") || event.at("seq") <= room_->seq) return;
  if (event.at("seq") != room_->seq + 1) {
    behind_ = true;
    return;
  }
  ++room_->seq;
  std::vector<std::string>& moves = room_->history.moves;
  if (type == "battle.moved") {
    world_.require(event.at("ply") == moves.size(),
                   [&] { return user_id_ + " was shown a move out of order"; });
    moves.push_back(event.at("move"));
  }
  if (type == "battle.undone") moves.resize(event.at("ply"));
  if (event.contains("legal")) take_view(event);
  if (type == "battle.offered")
    room_->offer = {{"id", event.at("offer_id")}, {"kind", event.at("kind")}, {"seat", event.at("seat")}};
  if (type == "battle.offer_closed") room_->offer = nullptr;
  if (type == "battle.ended") referee_.note_result(room_->history, event.at("result"), event.at("reason"));
  referee_.note_shown(room_->id, room_->seq, room_->history);
}

void Player::take_room(const Json& room) {
  View view{room.at("id"), room.at("seq"), room.at("status")};
  for (const int seat : {0, 1}) {
    const Json& sitter = room.at("seats").at(seat);
    if (sitter.is_null() || sitter.at("user").at("id") != user_id_) continue;
    view.seat = seat;
    view.ready = sitter.at("ready");
  }
  const Json& battle = room.at("battle");
  if (!battle.is_null()) {
    view.history = {battle.at("id"), battle.at("moves")};
    view.offer = battle.at("offer");
    if (battle.at("reason") != "none")
      referee_.note_result(view.history, battle.at("result"), battle.at("reason"));
  }
  referee_.note_shown(view.id, view.seq, view.history);

  const bool is_same = room_ && room_->id == view.id;
  if ((is_same && view.seq < room_->seq) || (!is_same && room_ && room_->seat && !view.seat)) return;
  behind_ = false;
  room_ = std::move(view);
  if (!battle.is_null()) take_view(battle);
  if (!room_->seat && !watches_) room_.reset();
}

void Player::take_view(const Json& view) {
  room_->turn = view.at("turn");
  room_->legal = view.at("legal");
}

void Player::check_seqs() {
  ask("ping", Json::object(), [this](const Json& reply) {
    const Json& seqs = reply.at("seqs");
    if (room_ ? !seqs.contains(room_->id) : !seqs.empty()) return hang_up();
    behind_ = behind_ || (room_ && seqs.at(room_->id) > room_->seq);
  });
}

void Player::find_room() {
  Json terms{{"game", "xiangqi"}, {"rated", world_.one_in(2)}, {"clock", {{"total_ms", kTotalMs}}}};
  switch (world_.between(0, 4)) {
    case 0:
      return ask("room.create", std::move(terms));
    case 1:
      return ask("match.join", std::move(terms));
    case 2:
      return ask("room.quick", std::move(terms));
    default:
      return ask("lobby.tables", Json::object(), [this](const Json& reply) {
        if (is_ok(reply) && !reply.at("rooms").empty())
          ask("room.join", {{"room_id", world_.pick(reply.at("rooms")).at("id")}});
      });
  }
}

void Player::find_battle_to_watch() {
  ask("watch.list", Json::object(), [this](const Json& reply) {
    if (is_ok(reply) && !reply.at("rooms").empty())
      ask("watch.join", {{"room_id", world_.pick(reply.at("rooms")).at("id")}});
  });
}

void Player::act_at_table() {
  const bool alone = room_->status == "WAIT";
  if (world_.one_in(alone ? 4 : 12)) return ask_in_room(world_.one_in(3) ? "room.switch" : "room.leave");
  if (alone && world_.one_in(4))
    return ask_in_room("invite.send", {{"user_id", fmt::format("u{}", world_.between(0, 5))}});
  if (room_->status == "BATTLE_OVER" && world_.one_in(4)) return find_room();
  if (!room_->ready) ask_in_room("room.ready", {{"ready", true}});
}

void Player::act_in_battle() {
  const View& room = *room_;
  if (!room.offer.is_null() && room.offer.at("seat") != *room.seat && !world_.one_in(3)) {
    const bool is_undo = room.offer.at("kind") == "undo";
    const bool accept = is_undo || world_.one_in(3);
    if (is_undo) referee_.note_undo_granted(room.history.battle_id, room.history.moves.size() - 1, room.seq);
    return ask_in_room("battle.answer", {{"offer_id", room.offer.at("id")}, {"accept", accept}});
  }
  if (world_.one_in(60)) return ask_in_room("battle.resign", {{"after_seq", room.seq}});
  if (world_.one_in(40)) return ask_in_room("chat.send", {{"text", "好棋"}});
  if (room.turn == *room.seat && !room.legal.empty()) return move();
  if (world_.one_in(12))
    ask_in_room("battle.offer", {{"kind", world_.one_in(3) ? "draw" : "undo"}, {"after_seq", room.seq}});
}

void Player::move() {
  const std::string chosen = world_.pick(room_->legal);
  const std::size_t ply = room_->history.moves.size();
  const auto on_reply = [this, battle_id = room_->history.battle_id, ply, chosen,
                         seq = room_->seq](const Json& reply) {
    if (is_ok(reply)) referee_.note_acknowledged(battle_id, ply, chosen, seq);
  };
  for (int copies = world_.one_in(10) ? 2 : 1; copies > 0; --copies)
    ask_in_room("battle.move", {{"ply", ply}, {"move", chosen}, {"after_seq", room_->seq}}, on_reply);
}

void Player::check_view(const std::map<std::string, rooms::Room>& rooms) {
  if (!logged_in_) return;
  for (const auto& entry : rooms) {
    const rooms::Room& room = entry.second;
    const std::optional<int> seat = room.seat_of(user_id_);
    const bool holds = room_ && room_->id == room.id;
    if ((!seat && !holds) || referee_.has_just_changed(room.id)) continue;
    world_.require(holds && room_->seq == room.seq && (!seat || room.seats[*seat]->online), [&] {
      return fmt::format("{} and the server do not agree on room {}", user_id_, room.id);
    });
  }
}

}  // namespace qiguan::sim
