#pragma once

#include "server/features/library/battle_feed.hpp"
#include "server/features/library/contributions.hpp"
#include "server/features/library/options.hpp"
#include "server/features/replays/module.hpp"

namespace qiguan::library {

// The library of records: importing, keeping, searching and reading them.
class Module {
 public:
  Module(Loop& loop, Clock& clock, store::Database& database, store::Database::Opener open_database,
         Worker& analyst, const words::WordList& words, accounts::Directory& directory,
         replays::Replays& replays, const cluster::Membership& membership, const Options& options)
      : analyst_(analyst),
        options_(options),
        library_(loop, clock, database, std::move(open_database), words, options.max_uploads),
        contributions_(clock, directory, replays, library_, membership),
        battle_feed_(loop, replays, library_, options.battles) {}

  void install(Registry& registry) {
    install_import_routes(registry);
    install_record_routes(registry);
    install_search_routes(registry);
    registry.on_start([this] { return library_.start(); });
    registry.on_account_erased(erase_games_of);
    registry.after_battle_settled([this](const archive::BattleHead& battle) { battle_feed_.offer(battle); });
    registry.export_with_account({"library",
                                  {"id", "private", "added_at", "record"},
                                  "FROM library_games WHERE owner_id = ? ORDER BY id"});
  }

  Library& games() { return library_; }
  Contributions& contributions() { return contributions_; }

 private:
  void install_import_routes(Registry& registry);
  void install_record_routes(Registry& registry);
  void install_search_routes(Registry& registry);

  Worker& analyst_;
  const Options& options_;
  Library library_;
  Contributions contributions_;
  BattleFeed battle_feed_;
};

// From `record_id`; 0, which no game has, if that is no number.
GameId read_record_id(const Fields& fields);
// From `title`, trimmed.
std::string read_title(const Fields& fields);
// From `cursor?`.
std::optional<std::uint32_t> read_number_cursor(const Fields& fields);

}  // namespace qiguan::library
