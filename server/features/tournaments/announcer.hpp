#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "server/delivery/services.hpp"
#include "server/features/tournaments/repository.hpp"

namespace qiguan::tournaments {

// That of all who follow the tournament. The names of its other channels start the same.
std::string followers_channel(const std::string& tournament_id);

// Tells followers and players that a tournament has changed. Changes that come close together are told as
// one.
class Announcer {
 public:
  static constexpr Ms kRestMs = 500;

  Announcer(Loop& loop, Clock& clock, delivery::Services& delivery, Repository& repository)
      : loop_(loop), clock_(clock), delivery_(delivery), repository_(repository) {}

  void announce(const std::string& id, const Recipients& players);
  void announce_result(const archive::BattleHead& battle);

 private:
  struct News {
    Recipients players;
    bool has_result = false;
  };

  void add(const std::string& id, const News& news);
  Task<> announce_until_quiet(std::string id);
  Task<> send(std::string id, News news);

  Loop& loop_;
  Clock& clock_;
  delivery::Services& delivery_;
  Repository& repository_;
  // For each tournament that was announced a moment ago, what is still to be told, if anything.
  std::unordered_map<std::string, std::optional<News>> waiting_;
};

}  // namespace qiguan::tournaments
