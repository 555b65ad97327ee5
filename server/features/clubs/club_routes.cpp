#include <fmt/core.h>

#include "server/base/unicode.hpp"
#include "server/features/accounts/account_fields.hpp"
#include "server/features/clubs/limits.hpp"
#include "server/features/clubs/module.hpp"

namespace qiguan::clubs {
namespace {

void write_summary(JsonWriter& out, const Club& club) {
  out.field("id", club.id).field("name", club.name).field("members", club.members);
}

Task<> show_club(Clubs& clubs, Caller& caller, const std::string& club_id, JsonWriter& reply) {
  const ClubView view = co_await clubs.view(caller.user().id, club_id);
  const Club& club = view.club;
  reply.field("club", [&] {
    write_summary(reply, club);
    reply.field("listed", club.listed).field("applied", view.applied);
    reply.field("role", view.role ? std::optional(name_of(*view.role)) : std::nullopt);
    if (view.role || view.is_admin) reply.field("notice", club.notice);
    if (view.role >= Role::manager)
      reply.field("key", club.invite_key).field("applications", view.applications);
  });
}

Task<> list_own_clubs(store::Database& database, Caller& caller, NoFields, JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  std::vector<Membership> memberships;
  std::vector<Club> applied;
  co_await database.read([&](store::Sql& sql) {
    memberships = clubs_of(sql, user_id);
    applied = clubs_applied_to(sql, user_id);
  });
  reply.objects("clubs", memberships, [&](const Membership& membership) {
    reply.field("id", membership.club_id).field("name", membership.club_name);
    reply.field("role", name_of(membership.role));
  });
  reply.objects("applied", applied, [&](const Club& club) { write_summary(reply, club); });
  reply.field("kept_to", rpc::unless_empty(caller.account().affiliation.kept_to));
}

Task<> search_clubs(store::Database& database, Caller& caller, const std::string& start, JsonWriter& reply) {
  require_may_enter(caller.account().affiliation, "");
  const std::vector<Club> found =
      co_await database.read([&](store::Sql& sql) { return find_clubs(sql, start, kClubsFound); });
  reply.objects("clubs", found, [&](const Club& club) { write_summary(reply, club); });
}

struct FoundClub {
  std::string name;
  bool listed = false;
};

FoundClub parse_founding(const words::WordList& words, const Fields& fields) {
  return {accounts::read_name(fields, words), fields.flag_or_false("listed")};
}

Task<> found_club(Clubs& clubs, Caller& caller, const FoundClub& request, JsonWriter& reply) {
  const std::string club_id = co_await clubs.found(caller.account(), request.name, request.listed);
  co_await show_club(clubs, caller, club_id, reply);
}

ClubEdit parse_edit(const words::WordList& words, const Fields& fields) {
  ClubEdit edit{.club_id = fields.text("club_id"), .new_key = fields.flag_or_false("new_key")};
  if (fields.has("name")) edit.name = accounts::read_name(fields, words);
  if (fields.has("listed")) edit.listed = fields.flag("listed");
  edit.notice = fields.optional_text("notice", Fields::kAnyLength);
  if (edit.notice && count_characters(*edit.notice) > kMaxNoticeCharacters)
    throw fields.must_be("notice", fmt::format("a text of at most {} characters", kMaxNoticeCharacters));
  return edit;
}

Task<> edit_club(Clubs& clubs, const words::WordList& words, Caller& caller, ClubEdit& edit,
                 JsonWriter& reply) {
  if (edit.notice) edit.notice = words.mask(*edit.notice);
  const moderation::AuditContext context = moderation::audit_context_of(caller);
  co_await clubs.edit(context, edit);
  co_await show_club(clubs, caller, edit.club_id, reply);
}

Task<> close_club(Clubs& clubs, Caller& caller, const std::string& club_id, JsonWriter&) {
  return clubs.close(caller.user().id, club_id);
}

struct JoinClub {
  std::string club_id;
  std::optional<std::string> key;
};

JoinClub parse_join(const Fields& fields) {
  return {fields.text("club_id"), fields.optional_text("key")};
}

Task<> join_club(Clubs& clubs, Caller& caller, const JoinClub& request, JsonWriter& reply) {
  co_await clubs.join(caller.user().id, request.club_id, request.key);
  co_await show_club(clubs, caller, request.club_id, reply);
}

Task<> leave_club(Clubs& clubs, Caller& caller, const std::string& club_id, JsonWriter&) {
  return clubs.leave(caller.user().id, club_id);
}

struct UserOfClub {
  std::string club_id;
  std::string user_id;
};

UserOfClub parse_user_of_club(const Fields& fields) {
  return {fields.text("club_id"), fields.text("user_id")};
}

Task<> remove_member(Clubs& clubs, Caller& caller, const UserOfClub& request, JsonWriter&) {
  return clubs.remove(caller.user().id, request.club_id, request.user_id);
}

struct AnswerApplicant {
  UserOfClub applicant;
  bool accept = false;
};

AnswerApplicant parse_answer(const Fields& fields) {
  return {parse_user_of_club(fields), fields.flag("accept")};
}

Task<> answer_applicant(Clubs& clubs, Caller& caller, const AnswerApplicant& request, JsonWriter&) {
  return clubs.answer(caller.user().id, request.applicant.club_id, request.applicant.user_id, request.accept);
}

struct Appoint {
  UserOfClub member;
  Role role = Role::member;
};

Appoint parse_appointment(const Fields& fields) {
  const Role role = role_named(fields.text("role")).value_or(Role::pupil);
  if (role == Role::pupil) throw fields.must_be("role", "member, manager or owner");
  return {parse_user_of_club(fields), role};
}

Task<> appoint_member(Clubs& clubs, Caller& caller, const Appoint& request, JsonWriter&) {
  return clubs.appoint(caller.user().id, request.member.club_id, request.member.user_id, request.role);
}

}  // namespace

void Module::install_club_routes(Registry& registry) {
  const auto club_id = rpc::text_field("club_id");
  registry.route({"club.get", Access::user, Order::concurrent}, club_id, show_club, clubs);
  registry.route({"club.list", Access::user, Order::concurrent}, rpc::no_fields, list_own_clubs, database_);
  registry.route({"club.find", Access::user, Order::concurrent}, rpc::text_field("name"), search_clubs,
                 database_);
  registry.route({"club.create", Access::account, Order::sequential, RateClass::login},
                 std::bind_front(parse_founding, std::cref(words_)), found_club, clubs);
  registry.route({"club.edit", Access::account, Order::sequential, RateClass::login},
                 std::bind_front(parse_edit, std::cref(words_)), edit_club, clubs, words_);
  registry.route({"club.close", Access::account}, club_id, close_club, clubs);
  registry.route({"club.join", Access::account, Order::sequential, RateClass::login}, parse_join, join_club,
                 clubs);
  registry.route({"club.leave", Access::account}, club_id, leave_club, clubs);
  registry.route({"club.answer", Access::account}, parse_answer, answer_applicant, clubs);
  registry.route({"club.appoint", Access::account, Order::sequential, RateClass::login}, parse_appointment,
                 appoint_member, clubs);
  registry.route({"club.remove", Access::account}, parse_user_of_club, remove_member, clubs);
}

}  // namespace qiguan::clubs
