#include "server/features/tournaments/module.hpp"

#include <functional>
#include <utility>

namespace qiguan::tournaments {
namespace {

Task<bool> arbitrates(Repository& repository, std::string tournament_id, std::string user_id) {
  const StatePtr state = co_await repository.get(std::move(tournament_id));
  co_return state->tournament.has_arbiter(user_id);
}

}  // namespace

Module::Module(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database,
               const cluster::Membership& membership, rooms::Rooms& rooms, archive::Archiver& archiver,
               delivery::Services& delivery, rpc::PageCoalescer& pages, Worker& analyst,
               const words::WordList& words, accounts::Module& accounts, play::Module& play)
    : repository(loop, clock, database),
      channels_(delivery.channels),
      pages_(pages),
      analyst_(analyst),
      board_rooms_(loop, clock, live, database, rooms, delivery, play, repository),
      director_(loop, membership, rooms, archiver, repository, board_rooms_),
      announcer_(loop, clock, delivery, repository),
      supervisor_(loop, clock, database, membership, repository, board_rooms_, director_, announcer_),
      feed_(loop, clock, live, delivery.channels, pages, repository),
      services_{clock, database, words, accounts, play.seating, repository, director_} {}

void Module::install(Registry& registry) {
  install_setup_routes(registry);
  install_entry_routes(registry);
  install_round_routes(registry);
  install_hall_routes(registry);
  install_downloads(registry);
  repository.on_changed([this](const std::string& id, const Recipients& to_tell) {
    announcer_.announce(id, to_tell);
    for (const BoardNumber number : to_tell.ruled_boards) feed_.on_ruling(id, number);
  });
  services_.seating.set_arbiter_check(std::bind_front(arbitrates, std::ref(repository)));
  registry.listen_on_owner(feed_);
  registry.on_battle_settled(std::bind_front(&Repository::settle, &repository));
  registry.after_battle_settled(std::bind_front(&Announcer::announce_result, &announcer_));
  registry.on_account_erased(std::bind_front(&Repository::erase_user, &repository));
  registry.export_with_account(
      {"tournaments",
       {"tournament_id", "created_at", "arbiter", "entry", "rating", "team", "place"},
       "FROM tournament_users WHERE user_id = ? ORDER BY created_at"});
  registry.on_leader_every(Supervisor::kIntervalMs, [this] { return supervisor_.look_at_due(); });
}

}  // namespace qiguan::tournaments
