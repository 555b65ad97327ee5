#include "server/rooms/runner.hpp"

#include <algorithm>
#include <utility>

#include "server/base/prefetch.hpp"
#include "server/base/random.hpp"
#include "server/rooms/codec.hpp"
#include "server/rooms/deadlines.hpp"
#include "server/rooms/decide.hpp"
#include "server/rooms/listing.hpp"
#include "server/rooms/rooms.hpp"

namespace qiguan::rooms {
namespace {

constexpr Ms kRetryBudgetMs = 250;

bool begins_turn(const Event& event) {
  return std::holds_alternative<Moved>(event) || std::holds_alternative<Undone>(event) ||
         std::holds_alternative<Started>(event);
}

bool seats_anyone(const Events& events) {
  return std::ranges::any_of(events,
                             [](const Event& event) { return std::holds_alternative<Seated>(event); });
}

void stamp_dates(Events& events, const Clock& clock, Ms at) {
  const auto date = [&] { return clock.wall_ms() - (clock.now_ms() - at); };
  for (Event& event : events) {
    if (auto* started = std::get_if<Started>(&event)) started->date = date();
    if (auto* ended = std::get_if<Ended>(&event)) ended->date = date();
  }
}

std::exception_ptr outcome_is_unknown() {
  return std::make_exception_ptr(Unavailable("a write to the live store was not confirmed"));
}

void finish(Runner::Done& done, const std::exception_ptr& error) {
  if (done) std::exchange(done, nullptr)(error);
}

// What a move reads that lies outside the room itself.
void prefetch_battle(const Room& room) {
  constexpr std::size_t kGameBytes = 1536;  // about xiangqi's
  if (room.status != Status::battle) return;
  const Battle& battle = *room.battle;
  prefetch(&*battle.game, kGameBytes);
  prefetch(battle.plies.data() + battle.plies.size(), 2 * sizeof(Ply));
  for (const auto& seat : room.seats) prefetch(seat->user.id.data());
  for (const User& player : battle.players) prefetch(player.id.data());
  for (const std::string* text : {&battle.id, &room.host_id, &room.owner}) prefetch(text->data());
}

store::Checkpoint checkpoint_after(Room room, std::int64_t epoch, const Events& events, Ms at) {
  store::Checkpoint checkpoint;
  room.epoch = epoch;
  for (const Event& event : events) {
    apply(room, event, at);
    if (const auto* seated = std::get_if<Seated>(&event)) checkpoint.newcomers.push_back(seated->user.id);
    if (std::holds_alternative<Ended>(event)) checkpoint.ended_battle_id = room.battle->id;
  }
  for (const auto& seat : room.seats) {
    if (seat) checkpoint.seated.push_back(seat->user.id);
  }
  checkpoint.listings = listings_of(room);
  checkpoint.state = encode_checkpoint(room);
  return checkpoint;
}

}  // namespace

Runner::Runner(const Node& node, Room room)
    : node_(node),
      room_(std::move(room)),
      credit_(node.downtime),
      deadline_(node.clock, [this] { wake(); }) {}

Runner::Runner(const Node& node, Recovered recovered) : Runner(node, std::move(recovered.room)) {
  takeover_ = {recovered.epoch, recovered.doubtful};
  paused_at_ = recovered.alive_at;
}

std::optional<Ms> Runner::frozen_at() const {
  const auto* resumed = commit_ ? std::get_if<Resumed>(&commit_->events.front()) : nullptr;
  if (resumed) return commit_->at - resumed->gap_ms;
  if (const Ms owed = downtime_credit_ms(); owed > 0 && !paused_at_) return node_.clock.now_ms() - owed;
  return paused_at_;
}

void Runner::submit(Command command, Done done) {
  prefetch(this, sizeof(Runner));
  prefetch_battle(room_);
  if (queue_.size() == kMaxQueued)
    return done(
        std::make_exception_ptr(Refusal(Code::unavailable, "This room has too much to do; try again.")));
  queue_.push_back({std::move(command), node_.clock.now_ms(), std::move(done)});
  wake();
}

void Runner::persist_downtime_credit() {
  credit_.make_due();
  wake();
}

void Runner::end_pause(Ms paused_at) {
  if (!paused_at_ && room_.seq + (commit_ ? 1 : 0) > 0) paused_at_ = paused_at;
}

void Runner::retire() {
  retired_ = true;
  deadline_.cancel();
  if (commit_) finish(commit_->done, outcome_is_unknown());
  wake();
}

void Runner::wake() {
  if (std::exchange(busy_, true)) return;
  const auto alive = shared_from_this();
  const auto state = [this] { return retired_ ? RunState::paused : node_.host.run_state(); };
  // A seat can't be claimed until all rooms have written theirs back.
  const bool may_send = state() == RunState::running ||
                        (state() == RunState::restoring && commit_ && !seats_anyone(commit_->events));
  if (may_send && commit_ && !commit_->in_flight) send();
  while (!commit_ && !closed_ &&
         (state() == RunState::running || (state() == RunState::restoring && paused_at_))) {
    auto job = next_job();
    if (!job) break;
    run(std::move(*job));
  }
  if (closed_) refuse_queued(std::make_exception_ptr(no_such_room()));
  if (state() != RunState::running && !queue_.empty())
    refuse_queued(std::make_exception_ptr(NotTaken("the room is paused or has moved")));
  busy_ = false;
}

Ms Runner::downtime_credit_ms() const {
  return room_.status == Status::battle ? credit_.owed_ms() : 0;
}

std::optional<Command> Runner::change_of_presence() {
  for (const auto& seat : room_.seats) {
    if (!seat || (is_bot(seat->user) ? true : node_.host.is_online(seat->user.id)) != !seat->online) continue;
    // One who drops too often is shown as online until they can afford it.
    if (can_afford(seat->user.id, PresenceChanged{.online = !seat->online}))
      return Command{seat->user.id, SetOnline{!seat->online}};
    deadline_.set_by(node_.clock.now_ms() + kRetryBudgetMs);
  }
  return std::nullopt;
}

std::optional<Command> Runner::postponed_update() {
  std::erase_if(postponed_users_, [this](const User& user) { return !room_.seat_of(user.id); });
  if (postponed_users_.empty()) return std::nullopt;
  const User user = postponed_users_.back();
  if (can_afford(user.id, UserChanged{})) {
    postponed_users_.pop_back();
    return Command{"", UpdateUser{user}};
  }
  deadline_.set_by(node_.clock.now_ms() + kRetryBudgetMs);
  return std::nullopt;
}

bool Runner::can_afford(const std::string& user_id, const Event& event) {
  return !node_.policy.limits_changes || budget_.take(room_, user_id, event, node_.clock.now_ms());
}

// Ends a job whose player has caused too many changes. The runner's own jobs were paid for when it made them.
bool Runner::admit(Job& job, const Event& first) {
  if (!job.done || job.command.by_admin) return true;
  if (const auto* changed = std::get_if<UserChanged>(&first)) {
    if (can_afford(changed->user.id, first)) return true;
    postponed_users_.insert(postponed_users_.begin(), changed->user);
    finish(job.done, nullptr);
    return false;
  }
  const auto* seated = std::get_if<Seated>(&first);
  if (can_afford(seated ? seated->user.id : job.command.user_id, first)) return true;
  finish(job.done, std::make_exception_ptr(
                       Refusal(Code::rate_limited, "That is too many changes to this room; wait a moment.")));
  return false;
}

std::optional<Runner::Job> Runner::next_job() {
  const Ms owed = downtime_credit_ms();
  const Ms now = node_.clock.now_ms();
  if (owed == 0) credit_.clear();
  // A command that has waited for one resumption goes before the next, or a slow store would starve it.
  const bool is_overdue = std::exchange(just_resumed_, false) && !queue_.empty();
  if (paused_at_) return Job{{"", EndPause{*std::exchange(paused_at_, std::nullopt)}}, now};

  // A command that waited for the store counts from when it arrived, so a flag can't overtake a timely move.
  const Ms at = queue_.empty() ? now : std::max(queue_.front().arrived_at, room_.changed_at);
  const Ms deadline = next_deadline(room_, node_.policy);
  std::optional<Command> own = change_of_presence();
  const bool expires = !own && room_.seq > 0 && deadline <= at;
  if (expires) own = {"", Expire{new_id(node_.clock.wall_ms())}};

  // A move takes the credit along, as a write of its own for each would keep a slow store slow.
  auto* move = own || queue_.empty() ? nullptr : std::get_if<Move>(&queue_.front().command.action);
  if (move) {
    move->downtime_credit_ms = std::max<Ms>(0, owed - (now - at));
  } else if (owed > 0 && (expires || !is_overdue) && (credit_.is_due() || own || !queue_.empty())) {
    return Job{{"", EndPause{now - owed}}, now};
  }
  if (own) return Job{std::move(*own), at};
  if (queue_.empty()) {
    if (auto update = postponed_update()) return Job{std::move(*update), at};
    deadline_.set_by(deadline);  // waking early, once, is cheaper than moving the alarm at each move
    return std::nullopt;
  }
  Job job = std::move(queue_.front());
  queue_.pop_front();
  job.arrived_at = at;
  return job;
}

void Runner::run(Job job) {
  if (const auto* update = std::get_if<UpdateUser>(&job.command.action))
    std::erase_if(postponed_users_, [&](const User& older) { return older.id == update->user.id; });
  const std::uint64_t chance = has_chance(room_.terms) ? random_number() : 0;
  Decision decision = decide(room_, job.command, node_.policy, job.arrived_at, chance);
  if (auto* refusal = std::get_if<Refusal>(&decision)) {
    return finish(job.done, std::make_exception_ptr(std::move(*refusal)));
  }
  auto& events = std::get<Events>(decision);
  if (events.empty()) return finish(job.done, nullptr);
  if (!admit(job, events.front())) return;
  stamp_dates(events, node_.clock, job.arrived_at);
  if (takeover_) std::get<Resumed>(events.front()).by_new_owner = true;
  if (std::holds_alternative<Resumed>(events.front()) || begins_turn(events.back())) credit_.clear();
  commit_ = Commit{std::move(events), job.arrived_at, std::move(job.done)};
  send();
}

store::RoomWrite Runner::write_for(const Commit& commit) const {
  const std::int64_t epoch = takeover_ ? takeover_->epoch : room_.epoch;
  store::RoomWrite write{room_.owner, room_.id, epoch, room_.seq + std::ssize(commit.events)};
  write.news = node_.host.encode({room_.id, room_.epoch, epoch, room_.seq, commit.at, commit.events});
  const Event& first = commit.events.front();
  if (std::holds_alternative<Closed>(first)) {
    write.change = store::Erasure{};
  } else if (commit.events.size() == 1 && std::holds_alternative<Moved>(first) && !commit.store_is_behind) {
    write.change = store::LogEntry{encode_move(std::get<Moved>(first), commit.at)};
  } else {
    store::Checkpoint checkpoint = checkpoint_after(room_, epoch, commit.events, commit.at);
    checkpoint.exclusive = takeover_ && takeover_->doubtful;
    if (checkpoint.exclusive) checkpoint.newcomers = checkpoint.seated;
    write.change = std::move(checkpoint);
  }
  return write;
}

void Runner::send() {
  commit_->in_flight = true;
  node_.live.write(write_for(*commit_),
                   [self = shared_from_this()](store::WriteResult result) { self->on_written(result); });
}

void Runner::on_written(store::WriteResult result) {
  if (retired_) return;
  busy_ = true;
  commit_->in_flight = false;
  switch (result) {
    case store::WriteResult::stored:
      publish();
      break;
    case store::WriteResult::seat_taken:
      on_seat_taken();
      break;
    case store::WriteResult::behind:
      commit_->store_is_behind = true;
      break;
    case store::WriteResult::fenced:
      node_.host.on_lost(room_, Loss::newer_owner);
      retire();
      break;
    case store::WriteResult::unknown:
      commit_->was_in_doubt = true;
      node_.host.on_store_failure();
      finish(commit_->done, outcome_is_unknown());
      break;
  }
  busy_ = false;
  wake();
}

void Runner::on_seat_taken() {
  Commit commit = std::move(*commit_);
  commit_.reset();
  if (takeover_ || (commit.was_in_doubt && room_.seq == 0)) {
    node_.host.on_lost(room_, Loss::seats_taken);
    return retire();
  }
  // A store that has lost the write since may have told other nodes of it, so its seqs are spent.
  if (commit.was_in_doubt) {
    room_.seq += kSeqJump;
    end_pause(node_.clock.now_ms());
  }
  finish(commit.done, std::make_exception_ptr(already_seated()));
}

void Runner::publish() {
  Commit commit = std::move(*commit_);
  commit_.reset();
  closed_ = std::holds_alternative<Closed>(commit.events.front());
  just_resumed_ = std::holds_alternative<Resumed>(commit.events.front());
  if (takeover_) room_.epoch = std::exchange(takeover_, std::nullopt)->epoch;
  for (const Event& event : commit.events) {
    apply(room_, event, commit.at);
    node_.host.on_event(room_, event);
  }
  const bool began_turn = room_.status == Status::battle && begins_turn(commit.events.back());
  if (began_turn) credit_.note_turn_stored(room_.id, node_.clock.now_ms() - commit.at);
  finish(commit.done, nullptr);
}

void Runner::refuse_queued(const std::exception_ptr& why) {
  while (!queue_.empty()) {
    Done done = std::move(queue_.front().done);
    queue_.pop_front();
    finish(done, why);
  }
}

}  // namespace qiguan::rooms
