#include "server/features/computer/reviews.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/features/computer/review_table.hpp"

namespace qiguan::computer {
namespace {

std::string claim_on(const Subject& subject) {
  return "review:" + subject.key;
}

}  // namespace

Task<Review> Reviews::start(Subject subject, Asker asker) {
  const bool claimed = co_await is_claimed(subject);
  Review review = co_await look_up(subject);
  if (review.status == Review::Status::done) co_return review;
  review.status = Review::Status::running;
  if (claimed || runs_.contains(subject.key)) co_return review;
  if (const auto refusal = find_slot(asker)) throw Refusal(*refusal);
  std::string claim = claim_on(subject);
  begin(std::move(subject), std::move(asker), review.positions.size());
  // Before the reply, so that the next server to be asked knows that it runs.
  co_await store::if_possible(live_.cache_put(std::move(claim), "1", kClaimMs));
  co_return review;
}

Task<Review> Reviews::get(Subject subject, Asker asker) {
  const bool claimed = co_await is_claimed(subject);
  Review review = co_await look_up(subject);
  if (review.status == Review::Status::done) co_return review;
  if (claimed || runs_.contains(subject.key)) {
    review.status = Review::Status::running;
  } else if (review.status == Review::Status::running && !find_slot(asker)) {
    begin(std::move(subject), std::move(asker), review.positions.size());
  }
  co_return review;
}

Task<Review> Reviews::look_up(const Subject& subject) {
  Review review;
  review.positions = co_await database_.read([&](store::Sql& sql) { return load_positions(sql, subject); });
  if (!review.positions.empty())
    review.status =
        review.positions.size() < subject.positions() ? Review::Status::running : Review::Status::done;
  co_return review;
}

// A claim only spares work, so reviews go on without the live store. Asking counts as a poll.
Task<bool> Reviews::is_claimed(const Subject& subject) {
  if (const auto run = runs_.find(subject.key); run != runs_.end()) {
    run->second.polled_at = clock_.now_ms();
    co_return true;
  }
  try {
    const std::optional<std::string> claim = co_await live_.cache_find(claim_on(subject));
    co_return claim.has_value();
  } catch (const Unavailable&) {
    co_return false;
  }
}

bool Reviews::is_wanted(const Run& run) const {
  return !run.asker.has_left() && clock_.now_ms() - run.polled_at < kUnpolledMs;
}

std::optional<Refusal> Reviews::objection_to_working(const Asker& asker) const {
  std::size_t all = 0;
  std::size_t own = 0;
  std::size_t near = 0;
  for (const auto& [key, run] : runs_) {
    if (run.stop.stop_requested()) continue;
    ++all;
    if (run.asker.user_id == asker.user_id) ++own;
    if (run.asker.is_at(asker.address)) ++near;
  }
  if (own >= kMaxOfAUser)
    return Refusal(Code::rate_limited, "Wait for the reviews that you asked for.", "review_running");
  const std::size_t slots = kMaxForAThread * pool_.threads();
  if (all >= slots || near >= address_share_of(slots)) return computer_busy();
  return std::nullopt;
}

std::optional<Refusal> Reviews::find_slot(const Asker& asker) {
  if (!objection_to_working(asker)) return std::nullopt;
  for (auto& [key, run] : runs_) {
    if (!is_wanted(run)) run.stop.request_stop();
  }
  return objection_to_working(asker);
}

void Reviews::begin(Subject subject, Asker asker, std::size_t first_ply) {
  runs_.emplace(subject.key, Run{std::move(asker), clock_.now_ms()});
  spawn(loop_, work(std::move(subject), first_ply));
}

Task<> Reviews::work(Subject subject, std::size_t first_ply) {
  const Run& run = runs_.at(subject.key);
  bool failed = false;
  try {
    co_await analyse(subject, first_ply, run);
  } catch (const std::exception& error) {
    failed = !run.stop.stop_requested();
    if (failed)
      spdlog::warn("The review of {} has stopped until it is asked for again: {}", subject.key, error.what());
  }
  // After a failure the claim stays, and spaces out the attempts.
  if (!failed) co_await store::if_possible(live_.cache_erase(claim_on(subject)));
  runs_.erase(subject.key);
}

Task<> Reviews::analyse(const Subject& subject, std::size_t first_ply, const Run& run) {
  std::vector<Evaluation> unsaved;
  Ms save_at = 0;
  bool last = false;
  for (std::size_t ply = first_ply; !last; ++ply) {
    Question question{.situation = subject.game, .effort_ms = effort_ms_};
    question.situation.moves.resize(ply);
    Evaluation position = co_await pool_.review(std::move(question), run.stop.get_token());
    if (run.stop.stop_requested()) co_return;  // the search was cut short
    unsaved.push_back(std::move(position));
    last = ply + 1 == subject.positions() || !is_wanted(run);
    if (clock_.now_ms() < save_at && !last) continue;

    co_await database_.write(
        [&](store::Sql& sql) { save_positions(sql, subject, ply + 1 - unsaved.size(), unsaved); });
    co_await store::if_possible(live_.cache_put(claim_on(subject), "1", kClaimMs));
    unsaved.clear();
    save_at = clock_.now_ms() + kSaveEveryMs;
  }
}

}  // namespace qiguan::computer
