#include "server/computer/reviews.hpp"

#include <algorithm>
#include <ranges>

#include <spdlog/spdlog.h>

#include "server/computer/review_table.hpp"

namespace qiguan::computer {
namespace {

std::string claim_on(const Subject& subject) {
  return "review:" + subject.key;
}

}  // namespace

Task<Review> Reviews::start(Subject subject, std::string user_id) {
  const bool claimed = co_await is_claimed(subject);
  Review review = co_await look_up(subject);
  if (review.status == Review::Status::done) co_return review;
  review.status = Review::Status::running;
  if (claimed || askers_.contains(subject.key)) co_return review;
  if (const auto refusal = objection_to_working(user_id)) throw Refusal(*refusal);
  std::string claim = claim_on(subject);
  begin(std::move(subject), std::move(user_id), review.positions.size());
  // Before the reply, so that the next server to be asked knows that it runs.
  co_await store::if_possible(live_.cache_put(std::move(claim), "1", kClaimMs));
  co_return review;
}

Task<Review> Reviews::get(Subject subject, std::string user_id) {
  const bool claimed = co_await is_claimed(subject);
  Review review = co_await look_up(subject);
  if (review.status == Review::Status::done) co_return review;
  if (claimed || askers_.contains(subject.key)) {
    review.status = Review::Status::running;
  } else if (review.status == Review::Status::running && !objection_to_working(user_id)) {
    begin(std::move(subject), std::move(user_id), review.positions.size());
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

// A claim only spares work, so reviews go on without the live store.
Task<bool> Reviews::is_claimed(const Subject& subject) {
  if (askers_.contains(subject.key)) co_return true;
  try {
    const std::optional<std::string> claim = co_await live_.cache_find(claim_on(subject));
    co_return claim.has_value();
  } catch (const Unavailable&) {
    co_return false;
  }
}

std::optional<Refusal> Reviews::objection_to_working(const std::string& user_id) const {
  if (std::cmp_greater_equal(std::ranges::count(askers_ | std::views::values, user_id), kMaxOfAUser))
    return Refusal(Code::rate_limited, "Wait for the reviews that you asked for.", "review_running");
  if (askers_.size() >= kMaxForAThread * pool_.threads()) return computer_busy();
  return std::nullopt;
}

void Reviews::begin(Subject subject, std::string user_id, std::size_t first_ply) {
  askers_.emplace(subject.key, std::move(user_id));
  spawn(loop_, work(std::move(subject), first_ply));
}

Task<> Reviews::work(Subject subject, std::size_t first_ply) {
  try {
    co_await analyse(subject, first_ply);
  } catch (const std::exception& error) {
    spdlog::warn("The review of {} has stopped until it is asked for again: {}", subject.key, error.what());
  }
  askers_.erase(subject.key);
}

Task<> Reviews::analyse(const Subject& subject, std::size_t first_ply) {
  std::vector<Evaluation> unsaved;
  Ms save_at = 0;
  for (std::size_t ply = first_ply; ply < subject.positions(); ++ply) {
    Question question{.situation = subject.game, .effort_ms = effort_ms_};
    question.situation.moves.resize(ply);
    Evaluation position = co_await pool_.review(std::move(question));
    unsaved.push_back(std::move(position));
    if (clock_.now_ms() < save_at && ply + 1 < subject.positions()) continue;

    co_await database_.write(
        [&](store::Sql& sql) { save_positions(sql, subject, ply + 1 - unsaved.size(), unsaved); });
    co_await store::if_possible(live_.cache_put(claim_on(subject), "1", kClaimMs));
    unsaved.clear();
    save_at = clock_.now_ms() + kSaveEveryMs;
  }
}

}  // namespace qiguan::computer
