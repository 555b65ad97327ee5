#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/core.h>

#include "common/game/text.hpp"
#include "server/features/clubs/membership.hpp"
#include "server/features/puzzles/module.hpp"
#include "server/features/puzzles/shapes.hpp"

namespace qiguan::puzzles {
namespace {

Homework parse_homework(const Fields& fields) {
  constexpr Ms kYear3000 = 32'503'680'000'000;
  Homework homework{.set_id = fields.text("set_id")};
  homework.club_id = fields.text("club_id");
  homework.due_at = fields.optional_integer("due_at", 1, kYear3000);
  return homework;
}

bool is_given(store::Sql& sql, const std::string& set_id, const std::string& club_id) {
  return std::ranges::count(homework_with(sql, set_id), club_id, &Homework::club_id) > 0;
}

Task<> give(const Clock& clock, store::Database& database, Caller& caller, Homework& homework, JsonWriter&) {
  const std::string user_id = caller.user().id;
  homework.given_at = clock.wall_ms();
  require_not_muted(caller.account(), homework.given_at);
  co_await database.write([&](store::Sql& sql) {
    get_own_set(sql, homework.set_id, user_id);
    clubs::require_manager(sql, homework.club_id, user_id);
    const bool too_much = homework_with(sql, homework.set_id).size() >= kMaxClubsOfSet ||
                          homework_of(sql, homework.club_id).size() >= kMaxHomeworkOfClub;
    if (too_much && !is_given(sql, homework.set_id, homework.club_id)) {
      throw Refusal(Code::conflict,
                    fmt::format("A set goes to {} clubs at most, and a club has {} at most.", kMaxClubsOfSet,
                                kMaxHomeworkOfClub),
                    "too_much_homework");
    }
    give_homework(sql, homework);
  });
}

Task<> withdraw(store::Database& database, Caller& caller, const Homework& homework, JsonWriter&) {
  const std::string user_id = caller.user().id;
  co_await database.write([&](store::Sql& sql) {
    if (get_set(sql, homework.set_id).owner_id != user_id)
      clubs::require_manager(sql, homework.club_id, user_id);
    withdraw_homework(sql, homework.set_id, homework.club_id);
  });
}

struct OwnHomework {
  Homework homework;
  bool manages = false;
  std::int64_t solved = 0;
};

// The latest first.
std::vector<OwnHomework> homework_for(store::Sql& sql, const std::string& user_id,
                                      const std::optional<std::string>& club_id) {
  std::vector<OwnHomework> found;
  for (const clubs::Membership& membership : clubs::clubs_of(sql, user_id)) {
    if (club_id && membership.club_id != *club_id) continue;
    for (Homework& homework : homework_of(sql, membership.club_id)) {
      found.push_back({std::move(homework), membership.role >= clubs::Role::manager});
    }
  }
  std::ranges::stable_sort(found, std::greater(),
                           [](const OwnHomework& own) { return own.homework.given_at; });
  found.resize(std::min(found.size(), kMaxHomeworkOfClub));
  for (OwnHomework& own : found) own.solved = count_solved(sql, user_id, own.homework.set_id);
  return found;
}

std::optional<std::string> parse_homework_list(const Fields& fields) {
  return fields.optional_text("club_id");
}

Task<> list_homework(store::Database& database, Caller& caller, const std::optional<std::string>& club_id,
                     JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  const std::vector<OwnHomework> found =
      co_await database.read([&](store::Sql& sql) { return homework_for(sql, user_id, club_id); });
  reply.objects("homework", found, [&](const OwnHomework& own) {
    write_homework(reply, own.homework);
    reply.field("solved", own.solved).field("manages", own.manages);
  });
}

struct AskReport {
  std::string set_id;
  std::string club_id;
  std::size_t first_member = 0;
};

AskReport parse_report(const Fields& fields) {
  return {fields.text("set_id"), fields.text("club_id"), library::read_number_cursor(fields).value_or(0)};
}

struct Report {
  std::vector<std::int64_t> numbers;
  std::vector<std::pair<clubs::Member, Attempts>> rows;
  std::string next_cursor;
};

Report report_on(store::Sql& sql, const AskReport& request, const std::string& user_id) {
  clubs::require_manager(sql, request.club_id, user_id);
  if (!is_given(sql, request.set_id, request.club_id)) throw no_such_set();
  std::vector<clubs::Member> members = clubs::members_of(sql, request.club_id);
  std::erase_if(members, [](const clubs::Member& member) { return member.role >= clubs::Role::manager; });
  Report report{numbers_in(sql, request.set_id)};
  const std::size_t page =
      std::clamp<std::size_t>(kResultsAPage / (report.numbers.size() + 1), 1, kMembersAPage);
  const std::size_t end = std::min(members.size(), request.first_member + page);
  for (std::size_t index = request.first_member; index < end; ++index) {
    report.rows.emplace_back(members[index], attempts_in(sql, members[index].user.id, request.set_id));
  }
  if (end < members.size()) report.next_cursor = std::to_string(end);
  return report;
}

void write_result(JsonWriter& out, const Attempt& attempt) {
  out.field("status", status_of(attempt))
      .field("mistakes", attempt.mistakes)
      .field("hint_step", attempt.hint_step);
  if (attempt.mistakes == 0) return;
  std::vector<std::string_view> moves;
  for (std::string_view rest = attempt.wrong_moves; !rest.empty();) moves.push_back(game::take_field(rest));
  out.field("wrong_moves", moves).field("wrong_notation", attempt.wrong_notation);
}

Task<> show_report(store::Database& database, Caller& caller, const AskReport& request, JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  const Report report =
      co_await database.read([&](store::Sql& sql) { return report_on(sql, request, user_id); });
  const auto id_of = [&](std::int64_t number) { return PuzzleId{request.set_id, number}.text(); };
  reply.field("puzzle_ids", report.numbers | std::views::transform(id_of));
  reply.objects("members", report.rows, [&](const auto& row) {
    rpc::add_user(reply, "user", row.first.user);
    reply.field("pupil_name", rpc::unless_empty(row.first.pupil_name));
    reply.objects("results", report.numbers,
                  [&](std::int64_t number) { write_result(reply, attempt_at(row.second, number)); });
  });
  rpc::write_cursor(reply, report.next_cursor);
}

}  // namespace

void Module::install_homework_routes(Registry& registry) {
  registry.route({"homework.give", Access::account}, parse_homework, give, clock_, database_);
  registry.route({"homework.withdraw", Access::account}, parse_homework, withdraw, database_);
  registry.route({"homework.list", Access::user, Order::concurrent}, parse_homework_list, list_homework,
                 database_);
  registry.route({"homework.report", Access::account, Order::concurrent}, parse_report, show_report,
                 database_);
}

}  // namespace qiguan::puzzles
