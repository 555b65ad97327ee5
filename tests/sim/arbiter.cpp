#include "tests/sim/arbiter.hpp"

#include <fmt/format.h>

namespace qiguan::sim {

Arbiter::Arbiter(World& world, Referee& referee, std::deque<Machine>& machines, std::string token,
                 std::vector<std::string> player_ids)
    : world_(world),
      referee_(referee),
      machines_(machines),
      token_(std::move(token)),
      player_ids_(std::move(player_ids)) {
  world.after(200, [this] { tick(); });
}

void Arbiter::tick() {
  if (has_gone_) return;
  world_.after(world_.between(200, 900), [this] { tick(); });
  if (!tournament_id_.empty())
    return ask("get", Json::object(), [this](const Json& reply) { act_on(reply.at("tournament")); });
  Json settings{{"name", "Open"},
                {"game", "xiangqi"},
                {"system", world_.one_in(2) ? "swiss" : "round_robin"},
                {"rounds", 3},
                {"rated", true},
                {"no_show_ms", 2500},
                {"clock", {{"total_ms", kTotalMs}}}};
  ask("create", std::move(settings),
      [this](const Json& reply) { tournament_id_ = reply.at("tournament").at("id"); });
}

void Arbiter::act_on(const Json& tournament) {
  if (has_gone_ || tournament.at("id") != tournament_id_) return;
  if (tournament.at("status") == "finished") return tournament_id_.clear();
  if (tournament.at("players") == 0)
    return ask("enter", {{"text", fmt::format("{}", fmt::join(player_ids_, "\n"))}});

  if (tournament.at("playing") > 0) {
    for (int board = 1; board <= tournament.at("boards"); ++board) {
      if (world_.one_in(4))
        ask("result", {{"round", tournament.at("round")}, {"board", board}, {"result", "1/2-1/2"}});
    }
    return;
  }
  if (world_.one_in(2)) ask("update", {{"starts_at", 1}});  // so that the leader starts it too
  for (std::int64_t copies = world_.between(0, 2); copies > 0; --copies) {
    ask("start_round", Json::object(), [this, id = tournament_id_](const Json& reply) {
      referee_.note_round_started(id, reply.at("round").at("number"));
    });
  }
}

void Arbiter::ask(const std::string& verb, Json fields, OnSuccess on_success) {
  const std::size_t number = sockets_.size();
  const auto on_message = [this, number, on_success = std::move(on_success)](const std::string* text) {
    if (!text) return;
    world_.trace("arbiter", *text);
    const Json message = Json::parse(*text);
    if (message.value("id", 0) != 2) return;
    std::exchange(sockets_[number], nullptr)->close();
    if (message.at("ok") && on_success) on_success(message);
  };
  const std::shared_ptr<Socket> socket = sockets_.emplace_back(world_.pick(machines_).connect(on_message));
  if (!socket) return;
  fields.update({{"id", 2}, {"type", "tournament." + verb}, {"tournament_id", tournament_id_}});
  world_.trace("arbiter", fields.dump());
  socket->send(Json{{"id", 1}, {"type", "auth.resume"}, {"token", token_}}.dump());
  socket->send(fields.dump());
}

}  // namespace qiguan::sim
