#include "server/features/clubs/clubs.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "server/base/random.hpp"
#include "server/features/clubs/limits.hpp"
#include "server/rpc/json_writer.hpp"

namespace qiguan::clubs {
namespace {

std::string new_invite_key() {
  return random_word(16);
}

void require_owner(store::Sql& sql, const std::string& club_id, const std::string& user_id) {
  if (require_member(sql, club_id, user_id) != Role::owner)
    throw Refusal(Code::forbidden, "That is for the club's owner.", "owner_only");
}

// Whoever can reset a pupil's password would get that pupil's powers, so a pupil has none.
void require_no_pupil(store::Sql& sql, const std::string& user_id) {
  if (is_pupil(sql, user_id))
    throw Refusal(Code::forbidden, "A pupil's account can't found or manage a club.", "is_pupil");
}

void require_room_for_a_club(store::Sql& sql, const std::string& user_id) {
  if (clubs_of(sql, user_id).size() + clubs_applied_to(sql, user_id).size() < kMaxClubsOfUser) return;
  throw Refusal(Code::forbidden, fmt::format("You can be in {} clubs at most.", kMaxClubsOfUser),
                "club_limit");
}

void require_no_pupils(const std::vector<Member>& members) {
  if (std::ranges::count(members, Role::pupil, &Member::role) == 0) return;
  throw Refusal(Code::conflict, "Your club still has pupils; hand it over, or release or delete them.",
                "has_pupils");
}

Member new_member(const std::string& user_id, Role role, Ms now_ms) {
  Member member{.role = role, .joined_at = now_ms};
  member.user.id = user_id;
  return member;
}

void apply_to(store::Sql& sql, const std::string& club_id, const std::string& user_id, Ms now_ms) {
  if (has_applied(sql, club_id, user_id)) return;
  require_room_for_a_club(sql, user_id);
  if (applicants_to(sql, club_id).size() >= kMaxApplications) {
    throw Refusal(Code::forbidden, "Too many wait to join this club; ask a manager for its link.",
                  "too_many_applications");
  }
  add_application(sql, club_id, user_id, now_ms);
}

}  // namespace

Member get_member(store::Sql& sql, const std::string& club_id, const std::string& user_id) {
  std::optional<Member> member = find_member(sql, club_id, user_id);
  if (!member) throw Refusal(Code::not_found, "That user is not in this club.", "not_member");
  return std::move(*member);
}

Task<ClubView> Clubs::view(std::string by, std::string club_id) {
  co_return co_await database_.read([&](store::Sql& sql) {
    ClubView seen{get_club(sql, club_id), role_in(sql, club_id, by)};
    seen.applied = !seen.role && has_applied(sql, club_id, by);
    seen.is_admin = !seen.role && accounts::get_account(sql, by).admin;
    if (seen.role >= Role::manager) seen.applications = applicants_to(sql, club_id).size();
    return seen;
  });
}

Task<std::string> Clubs::found(Account founder, std::string name, bool listed) {
  const Ms now = clock_.wall_ms();
  const std::string& user_id = founder.user.id;
  require_not_muted(founder, now);
  co_await throttle_.take("clubs of " + user_id, kFoundingsADay, kDayMs);
  const Club club{
      .id = new_id(now), .name = std::move(name), .listed = listed, .invite_key = new_invite_key()};
  co_await directory_.change([&](store::Sql& sql) {
    require_no_pupil(sql, user_id);
    require_room_for_a_club(sql, user_id);
    add_club(sql, club, now);
    add_member(sql, club.id, new_member(user_id, Role::owner, now));
    return user_id;
  });
  co_return club.id;
}

Task<> Clubs::edit(moderation::AuditContext context, ClubEdit change) {
  const Ms now = clock_.wall_ms();
  moderation::AuditEntry entry = audit_.entry_of(context, change.club_id);
  co_await database_.write([&](store::Sql& sql) {
    Club club = get_club(sql, change.club_id);
    const Account editor = accounts::get_account(sql, context.admin.id);
    if (editor.admin && role_in(sql, club.id, editor.user.id) < Role::manager) {
      entry.note = club.name;
      moderation::add_audit_entry(sql, entry);
    } else {
      require_manager(sql, club.id, editor.user.id);
    }
    if (change.name || change.notice) require_not_muted(editor, now);
    club.name = change.name.value_or(club.name);
    club.notice = change.notice.value_or(club.notice);
    club.listed = change.listed.value_or(club.listed);
    if (change.new_key) club.invite_key = new_invite_key();
    save_club(sql, club);
  });
}

// Other nodes aren't told: without pupils, the id that members still carry decides nothing.
Task<> Clubs::close(std::string by, std::string club_id) {
  co_await database_.write([&](store::Sql& sql) {
    get_club(sql, club_id);
    require_owner(sql, club_id, by);
    require_no_pupils(members_of(sql, club_id));
    close(sql, club_id);
  });
}

void Clubs::close(store::Sql& sql, const std::string& club_id) const {
  for (const Closed& hook : closed_hooks_) hook(sql, club_id);
  erase_club(sql, club_id);
}

Task<> Clubs::change_member(std::string club_id, std::string user_id, std::function<void(store::Sql&)> job) {
  co_await directory_.change([&](store::Sql& sql) {
    get_club(sql, club_id);
    job(sql);
    return user_id;
  });
  rpc::JsonWriter out;
  notifier_.send(user_id, out.field("type", "club.changed").field("club_id", club_id).finish());
}

Task<> Clubs::join(std::string by, std::string club_id, std::optional<std::string> key) {
  const Ms now = clock_.wall_ms();
  co_await change_member(club_id, by, [&](store::Sql& sql) {
    if (role_in(sql, club_id, by)) return;
    require_may_enter(accounts::get_account(sql, by).affiliation, club_id);
    if (!key) return apply_to(sql, club_id, by, now);
    if (*key != get_club(sql, club_id).invite_key)
      throw Refusal(Code::expired, "That link no longer admits to the club.", "bad_key");
    erase_application(sql, club_id, by);
    require_room_for_a_club(sql, by);
    add_member(sql, club_id, new_member(by, Role::member, now));
  });
}

Task<> Clubs::leave(std::string by, std::string club_id) {
  co_await change_member(club_id, by, [&](store::Sql& sql) {
    if (erase_application(sql, club_id, by)) return;
    const Role role = require_member(sql, club_id, by);
    if (role == Role::pupil)
      throw Refusal(Code::forbidden, "Only a manager can take a pupil out of the club.", "managers_only");
    if (role == Role::owner)
      throw Refusal(Code::forbidden, "Hand the club over first, or close it.", "is_owner");
    erase_member(sql, club_id, by);
  });
}

Task<> Clubs::answer(std::string by, std::string club_id, std::string user_id, bool accept) {
  const Ms now = clock_.wall_ms();
  co_await change_member(club_id, user_id, [&](store::Sql& sql) {
    require_manager(sql, club_id, by);
    if (!erase_application(sql, club_id, user_id))
      throw Refusal(Code::not_found, "That user does not wait to join.", "not_applicant");
    if (accept) add_member(sql, club_id, new_member(user_id, Role::member, now));
  });
}

Task<> Clubs::appoint(std::string by, std::string club_id, std::string user_id, Role role) {
  co_await change_member(club_id, user_id, [&](store::Sql& sql) {
    require_owner(sql, club_id, by);
    if (get_member(sql, club_id, user_id).role == Role::owner)
      throw Refusal(Code::forbidden, "Make another member the owner first.", "is_owner");
    require_no_pupil(sql, user_id);
    if (role == Role::owner) set_role(sql, club_id, by, Role::manager);
    set_role(sql, club_id, user_id, role);
  });
}

Task<> Clubs::remove(std::string by, std::string club_id, std::string user_id) {
  co_await change_member(club_id, user_id, [&](store::Sql& sql) {
    const Role own = require_manager(sql, club_id, by);
    const Role theirs = get_member(sql, club_id, user_id).role;
    if (theirs == Role::owner) throw Refusal(Code::forbidden, "The owner can't be removed.", "is_owner");
    if (theirs == own) throw Refusal(Code::forbidden, "Only the owner removes a manager.", "owner_only");
    erase_member(sql, club_id, user_id);
  });
}

void Clubs::erase_user(store::Sql& sql, const std::string& user_id) const {
  erase_applications_of(sql, user_id);
  for (const Membership& membership : clubs_of(sql, user_id)) {
    get_club(sql, membership.club_id);
    erase_member(sql, membership.club_id, user_id);
    if (membership.role == Role::owner) pass_on(sql, membership.club_id);
  }
}

// To the manager of longest standing, else to such a member. Pupils are entrusted to none but a manager.
void Clubs::pass_on(store::Sql& sql, const std::string& club_id) const {
  const std::vector<Member> members = members_of(sql, club_id);
  auto heir = std::ranges::find(members, Role::manager, &Member::role);
  if (heir == members.end()) {
    require_no_pupils(members);
    heir =
        std::ranges::find_if(members, [&](const Member& member) { return !is_pupil(sql, member.user.id); });
  }
  if (heir == members.end()) return close(sql, club_id);
  set_role(sql, club_id, heir->user.id, Role::owner);
}

}  // namespace qiguan::clubs
