#include "server/cluster/forwarder.hpp"

#include "server/cluster/forwarder_messages.hpp"
#include "server/cluster/messages.hpp"

namespace qiguan::cluster {
namespace {

std::exception_ptr no_answer() {
  return std::make_exception_ptr(Unavailable("the room's owner did not confirm a command"));
}

std::exception_ptr error_in(const Answered& answer) {
  if (answer.how == Answered::How::done) return nullptr;
  if (answer.how == Answered::How::not_taken)
    return std::make_exception_ptr(rooms::NotTaken("the room is paused or has moved"));
  if (answer.how != Answered::How::refused) return no_answer();
  Refusal refusal(answer.code, answer.message, answer.detail);
  refusal.points = answer.points;
  return std::make_exception_ptr(refusal);
}

}  // namespace

Forwarder::Forwarder(Loop& loop, Clock& clock, Bus& bus, Membership& membership, OwnedRooms& owned)
    : loop_(loop), clock_(clock), bus_(bus), membership_(membership), owned_(owned) {
  membership.add_listener(*this, Membership::Rank::forwarder);
  listen<Forwarded>(bus, [this](Forwarded forwarded, const std::string& origin) {
    // An origin's ids rise and its messages keep their order, so one that is not new is a repeat.
    std::int64_t& last = last_served_[origin];
    if (forwarded.id <= last) return;
    last = forwarded.id;
    spawn(loop_, serve(origin, forwarded.id, std::move(forwarded.room_id), std::move(forwarded.command)));
  });
  listen<Reconnected>(bus, [this](const Reconnected&, const std::string& node) { give_up_on(node); });
  listen<Answered>(bus, [this](const Answered& answer, const std::string&) {
    finish(answer.id, error_in(answer), answer.seq);
  });
}

Task<std::int64_t> Forwarder::forward(std::string owner, std::string room_id, rooms::Command command) {
  const std::int64_t id = ++last_id_;
  tell(bus_, store::node_channel(owner), Forwarded{id, std::move(room_id), std::move(command)});
  return suspend<std::int64_t>([this, id, owner = std::move(owner)](const Resume<std::int64_t>& resume) {
    const auto give_up = [this, id] { finish(id, no_answer()); };
    waiting_.try_emplace(id, owner, resume, clock_, give_up)
        .first->second.timeout.set_in(membership_.lease_ms());
  });
}

Task<> Forwarder::serve(std::string origin, std::int64_t id, std::string room_id, rooms::Command command) {
  Answered answer{id};
  try {
    const rooms::RoomView room = co_await owned_.submit(room_id, command);
    answer.seq = room->seq;
  } catch (const Refusal& refusal) {
    answer = {id, Answered::How::refused, 0, refusal.code, refusal.message, refusal.detail, refusal.points};
  } catch (const rooms::NotTaken&) {
    answer.how = Answered::How::not_taken;
  } catch (const Unavailable&) {
    answer.how = Answered::How::unknown;
  }
  tell(bus_, store::node_channel(origin), answer);
}

void Forwarder::finish(std::int64_t id, const std::exception_ptr& error, std::int64_t seq) {
  const auto entry = waiting_.extract(id);
  if (entry) entry.mapped().resume(error, seq);
}

void Forwarder::on_outage(Ms) {
  for (auto& [id, waiting] : waiting_) waiting.timeout.set_in(0);
}

void Forwarder::on_return(bool) {
  tell(bus_, kBroadcastChannel, Reconnected{});
}

void Forwarder::on_departure(const std::string& node) {
  give_up_on(node);
  if (membership_.is_settled()) last_served_.erase(node);
}

void Forwarder::give_up_on(const std::string& node) {
  constexpr Ms kLateAnswersMs = 100;  // for the commands that did reach it
  for (auto& [id, waiting] : waiting_) {
    if (waiting.owner == node) waiting.timeout.set_in(kLateAnswersMs);
  }
}

}  // namespace qiguan::cluster
