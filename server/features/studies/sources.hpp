#pragma once

#include <string>
#include <variant>

#include "server/features/library/library.hpp"
#include "server/features/replays/replays.hpp"
#include "server/rpc/fields.hpp"

namespace qiguan::studies {

// What a study starts from.
struct Source {
  struct Battle {
    std::string id;
  };
  struct SharedBattle {
    std::string code;
  };

  std::string game;
  std::variant<records::Record, Battle, SharedBattle, library::GameId> origin;
};

// From `game`, and `rule?` and `fen?`, `battle_id`, `code` or `record_id`.
Source read_source(const rpc::Fields& fields);

class Sources {
 public:
  Sources(const Clock& clock, replays::Replays& replays, library::Library& library)
      : clock_(clock), replays_(replays), library_(library) {}

  // As far as the user may show it to others. Throws Refusal or Unavailable.
  Task<records::Record> load(const Account& by, const Source& source);

 private:
  const Clock& clock_;
  replays::Replays& replays_;
  library::Library& library_;
};

}  // namespace qiguan::studies
