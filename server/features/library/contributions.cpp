#include "server/features/library/contributions.hpp"

#include "common/catalog.hpp"
#include "server/base/bot.hpp"
#include "server/features/replays/download.hpp"

namespace qiguan::library {

void Contributions::check_audience(const Account& account, bool is_private) const {
  if (!is_private && !may_publish(account)) throw may_not_publish();
}

Task<Contributor> Contributions::contributor_of(User user, bool is_private) {
  Contributor contributor{user.id, is_private, kGuestQuota};
  for (const game::Kind& kind : game::kinds()) {
    if (!membership_.all_understand(kind.name)) contributor.withheld_games.emplace_back(kind.name);
  }
  if (user.guest) co_return contributor;
  const bool admin = co_await directory_.may_act_as_admin(user);
  contributor.quota = admin ? kLibraryQuota : kAccountQuota;
  co_return contributor;
}

Task<ImportReport> Contributions::import_text(const Account& by, std::string_view text, bool is_private) {
  check_audience(by, is_private);
  const Contributor contributor = co_await contributor_of(by.user, is_private);
  co_return co_await library_.import_file(contributor, text, "");
}

Task<ImportReport> Contributions::import_upload(const Account& by, std::string upload_id,
                                                std::string filename, bool is_private) {
  // While a refusal still leaves the upload.
  check_audience(by, is_private);
  library_.check_not_importing(by.user.id);
  const auto bytes = library_.uploads().take(by.user.id, upload_id);
  const Contributor contributor = co_await contributor_of(by.user, is_private);
  co_return co_await library_.import_file(contributor, *bytes, std::move(filename));
}

Task<Addition> Contributions::save_battle(const Account& by, std::string battle_id,
                                          std::optional<bool> is_private) {
  const archive::Viewer viewer{by.user.id};
  Contributor contributor = co_await contributor_of(by.user, false);
  const archive::BattleRecord battle = co_await replays_.get(std::move(battle_id), viewer);
  const auto& players = battle.head.players;
  if (players[0].id != by.user.id && players[1].id != by.user.id)
    throw Refusal(Code::forbidden, "Only its players may save a battle to the library.");
  if (battle.snapshots.empty()) throw Refusal(Code::wrong_state, "That battle has no moves.", "no_moves");
  contributor.is_private = is_private.value_or(battle.head.terms.is_private);
  check_audience(by, contributor.is_private);
  SavedBattle saved{.battle_id = battle.head.id, .privacy_chosen = is_private.has_value()};
  const int opponent_seat = players[0].id == by.user.id ? 1 : 0;
  if (battle.head.terms.is_private && !is_bot(players[opponent_seat]))
    saved.private_seat = battle.head.sides_swapped ? 1 - opponent_seat : opponent_seat;  // as in the record
  const records::Record record = replays::game_tree_of(battle);
  co_return co_await library_.save(contributor, record, saved);
}

Task<Addition> Contributions::save_record(const Account& by, records::Record record, bool is_private) {
  check_audience(by, is_private);
  const Contributor contributor = co_await contributor_of(by.user, is_private);
  co_return co_await library_.save(contributor, std::move(record));
}

Task<> Contributions::set_private(const Account& by, GameId id, bool is_private) {
  check_audience(by, is_private);
  return library_.set_private(id, by.user.id, is_private);
}

Task<> Contributions::rename(const Account& by, GameId id, std::string title) {
  return library_.rename(id, by.user.id, std::move(title), may_publish(by));
}

Task<> Contributions::erase(const Account& by, GameId id) {
  const bool admin = co_await directory_.may_act_as_admin(by.user);
  co_await library_.erase(id, by.user.id, admin);
}

}  // namespace qiguan::library
