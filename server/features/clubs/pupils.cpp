#include "server/features/clubs/pupils.hpp"

#include <set>

#include "server/base/random.hpp"
#include "server/base/unicode.hpp"
#include "server/features/clubs/limits.hpp"
#include "server/features/clubs/pupil_names.hpp"

namespace qiguan::clubs {
namespace {

constexpr const char* kKeptPupilsCapability = "kept_pupils";

std::string new_password() {
  return random_word(8);  // 40 bits, and guesses are limited
}

// The one check of a manager's power over an account.
Member own_pupil(store::Sql& sql, const ManagerCall& call, const std::string& user_id) {
  require_manager(sql, call.club_id, call.manager_id);
  std::optional<Member> member = find_member(sql, call.club_id, user_id);
  if (!member || member->role != Role::pupil)
    throw Refusal(Code::forbidden, "That is no account which this club has made.", "not_pupil");
  if (accounts::get_account(sql, user_id).admin)
    throw Refusal(Code::forbidden, "That can't be done to an admin.", "is_admin");
  return std::move(*member);
}

// `names_in_club` are folded. Namesakes within a club keep their digits, so that it can tell them apart.
void register_pupil(store::Sql& sql, LoginCard& card, const std::string& password_hash,
                    std::set<std::string>& names_in_club, Ms now_ms) {
  const bool shows_name = names_in_club.insert(folded(card.name)).second && may_share_name(sql, card.name);
  const PupilNames names = free_names_for(sql, card.name);
  card.user = accounts::Logins::newcomer(sql, {}, now_ms);
  card.user.name = names.nickname;
  card.user.guest = false;
  card.account = names.account;
  accounts::set_account_name(sql, card.user.id, card.account);
  accounts::set_password_hash(sql, card.user.id, password_hash);
  accounts::save_user(sql, card.user);
  if (!shows_name || card.user.name == card.name) return;
  card.user.name = card.name;
  accounts::set_shared_nickname(sql, card.user.id, card.name);
}

void leave_other_clubs(store::Sql& sql, const std::string& club_id, const std::string& user_id) {
  erase_applications_of(sql, user_id);
  for (const Membership& other : clubs_of(sql, user_id)) {
    if (other.club_id != club_id) erase_member(sql, other.club_id, user_id);
  }
}

}  // namespace

Pupils::Pupils(const Clock& clock, store::Database& database, cluster::Membership& nodes,
               accounts::Module& accounts, Clubs& clubs, bool registration_open)
    : clock_(clock),
      database_(database),
      nodes_(nodes),
      accounts_(accounts),
      clubs_(clubs),
      registration_open_(registration_open) {
  nodes.announce(kKeptPupilsCapability);
}

Task<std::vector<LoginCard>> Pupils::add(ManagerCall call, std::vector<std::string> names, bool kept) {
  const Ms now = clock_.wall_ms();
  const auto require_allowed = [&](store::Sql& sql) {
    const Club club = get_club(sql, call.club_id);
    require_manager(sql, club.id, call.manager_id);
    const Account manager = accounts::get_account(sql, call.manager_id);
    if (!registration_open_ && !manager.admin) throw accounts::registration_is_closed();
    require_room_in(club, std::ssize(names));
    require_not_muted(manager, now);
  };
  co_await database_.read(require_allowed);  // before the hashes, which are the cost
  if (kept) require_all_nodes_keep();
  co_await count_cards(call, names.size());

  std::vector<LoginCard> cards(names.size());
  std::vector<std::string> hashes(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    cards[i].name = names[i];
    cards[i].password = new_password();
    hashes[i] = co_await accounts_.passwords.hash(call.address, cards[i].password);
  }
  co_await database_.write([&](store::Sql& sql) {
    require_allowed(sql);
    std::set<std::string> names_in_club;
    for (const Member& member : members_of(sql, call.club_id)) names_in_club.insert(folded(member.user.name));
    for (std::size_t i = 0; i < cards.size(); ++i) {
      register_pupil(sql, cards[i], hashes[i], names_in_club, now);
      const Ms joined_at = now + static_cast<Ms>(i);  // which keeps the order of the list
      add_member(sql, call.club_id, {cards[i].user, Role::pupil, cards[i].name, kept, joined_at});
    }
  });
  co_return cards;
}

Task<std::vector<LoginCard>> Pupils::renew_cards(ManagerCall call, std::vector<std::string> user_ids) {
  co_await require_own_pupils(call, user_ids);
  co_await count_cards(call, user_ids.size());
  std::vector<LoginCard> cards;
  for (const std::string& user_id : user_ids) {
    LoginCard& card = cards.emplace_back();
    card.password = new_password();
    co_await accounts_.passwords.replace(call.address, card.password, [&](store::Sql& sql) {
      const Member pupil = own_pupil(sql, call, user_id);
      card.user = pupil.user;
      card.name = pupil.pupil_name;
      card.account = accounts::get_account(sql, user_id).name;
      return user_id;
    });
  }
  co_return cards;
}

Task<> Pupils::keep(ManagerCall call, std::vector<std::string> user_ids, bool kept) {
  co_await require_own_pupils(call, user_ids);
  if (kept) require_all_nodes_keep();
  for (const std::string& user_id : user_ids) {
    co_await clubs_.change_member(call.club_id, user_id, [&](store::Sql& sql) {
      own_pupil(sql, call, user_id);
      set_kept(sql, call.club_id, user_id, kept);
      if (kept) leave_other_clubs(sql, call.club_id, user_id);
    });
  }
}

Task<> Pupils::release(ManagerCall call, std::vector<std::string> user_ids) {
  co_await require_own_pupils(call, user_ids);
  for (const std::string& user_id : user_ids) co_await clubs_.remove(call.manager_id, call.club_id, user_id);
}

Task<> Pupils::erase(ManagerCall call, std::vector<std::string> user_ids) {
  co_await require_own_pupils(call, user_ids);
  for (const std::string& user_id : user_ids) co_await accounts_.erase(user_id);
}

Task<> Pupils::require_own_pupils(const ManagerCall& call, const std::vector<std::string>& user_ids) {
  co_await database_.read([&](store::Sql& sql) {
    for (const std::string& user_id : user_ids) own_pupil(sql, call, user_id);
  });
}

Task<> Pupils::count_cards(const ManagerCall& call, std::size_t cards) {
  const auto amount = static_cast<std::int64_t>(cards);
  co_await accounts_.throttle.take("cards of " + call.manager_id, kCardsADay, kDayMs, amount);
  co_await accounts_.throttle.take("cards from " + call.address, kCardsADay, kDayMs, amount);
}

// An older node would let strangers in.
void Pupils::require_all_nodes_keep() const {
  if (nodes_.all_understand(kKeptPupilsCapability)) return;
  throw Refusal(Code::unavailable, "The site is being upgraded, and not all its servers keep pupils yet.",
                "upgrading");
}

}  // namespace qiguan::clubs
