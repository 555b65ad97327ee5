#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "common/catalog.hpp"
#include "server/rooms/deadlines.hpp"
#include "server/rooms/decide.hpp"
#include "server/rooms/invariants.hpp"

namespace qiguan::testing {

inline User guest(const std::string& id) {
  return {id, "Name of " + id, "builtin:0"};
}

inline Terms terms_of(const std::string& game = "xiangqi", TimeControl clock = kDefaultTimeControl) {
  const game::Kind& kind = *game::kind_named(game);
  return {game, std::string(kind.rules.front()), std::string(kind.standard_fen), clock};
}

// Red mates with the last of these.
inline const std::vector<std::string> quick_mate{"b2e2", "h7e7", "e2e6", "e7e3", "h2h4", "a9a8", "h4e4"};

// The pure state machine with a hand-wound clock. Ann is the host and Bob her guest.
struct Table {
  explicit Table(Terms terms = terms_of())
      : room{.id = "100001", .epoch = 1, .terms = std::move(terms), .changed_at = now} {}

  static Table in_battle(Terms terms = terms_of()) {
    Table table(std::move(terms));
    table.reach(rooms::Status::battle);
    return table;
  }

  // "ok", or the refusal's code.
  std::string run(const std::string& user_id, rooms::Action action, bool by_admin = false) {
    const rooms::Decision decision = decide(room, {user_id, std::move(action), by_admin}, policy, now);
    if (const auto* refused = std::get_if<Refusal>(&decision)) {
      detail = refused->detail;
      return std::string(name_of(refused->code));
    }
    for (const rooms::Event& event : std::get<rooms::Events>(decision)) {
      apply(room, event, now);
      if (const auto broken = broken_invariant(room)) throw std::logic_error(std::string(*broken));
      closed = std::holds_alternative<rooms::Closed>(event);
      if (statuses.empty() || statuses.back() != room.status) statuses.push_back(room.status);
    }
    return "ok";
  }

  void pass(Ms duration_ms) {
    const Ms until = now + duration_ms;
    while (!closed && next_deadline(room, policy) <= until) {
      now = std::max(now, next_deadline(room, policy));
      run("", rooms::Expire{"battle" + std::to_string(room.seq)});
    }
    now = until;
  }

  void reach(rooms::Status status) {
    using rooms::Status;
    if (status >= Status::wait) run("ann", rooms::Join{guest("ann"), 0});
    if (status >= Status::multiple_wait) run("bob", rooms::Join{guest("bob")});
    if (status >= Status::match_success) ready_both();
    if (status >= Status::battle) pass(policy.countdown_ms);
    if (status == Status::battle_over) run("bob", rooms::Resign{});
  }

  void ready_both() {
    run("ann", rooms::SetReady{true});
    run("bob", rooms::SetReady{true});
  }

  std::string mover() const { return room.seats[room.battle->turn()]->user.id; }

  // By whoever is in turn, after thinking that long.
  std::string move(const std::string& text, Ms thinking_ms = 0, Ms lag_ms = 0) {
    const std::string user_id = mover();
    pass(thinking_ms);
    return run(user_id, rooms::Move{room.battle->plies.size(), text, std::nullopt, lag_ms});
  }

  std::string offer(const std::string& user_id, rooms::OfferKind kind) {
    return run(user_id, rooms::MakeOffer{kind});
  }
  std::string answer(const std::string& user_id, bool accept) {
    return run(user_id, rooms::Answer{room.battle->offer->id, accept});
  }

  std::string verdict() const {
    const game::Outcome& outcome = room.battle->outcome;
    return std::string(name_of(outcome.result)) + ' ' + std::string(name_of(outcome.reason));
  }

  Ms now = 1'800'000'000'000;
  rooms::Policy policy;
  rooms::Room room;
  std::vector<rooms::Status> statuses;  // each one entered
  std::string detail;                   // of the last refusal
  bool closed = false;
};

}  // namespace qiguan::testing
