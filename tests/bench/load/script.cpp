#include "tests/bench/load/script.hpp"

#include <algorithm>
#include <random>
#include <unordered_set>

#include "common/catalog.hpp"

namespace qiguan::load {
namespace {

// They are spread over the game, or its late moves would be cheap for lack of pieces.
constexpr int kMostCaptures = 16;
constexpr std::size_t kListedMoveBytes = std::string_view(R"("h2e2",)").size();

std::string_view placement_of(std::string_view fen) {
  return fen.substr(0, fen.find(' '));
}

std::int64_t captures_before(std::string_view placement) {
  return 32 - std::ranges::count_if(placement, [](char letter) { return letter >= 'A'; });
}

std::size_t moves_in(std::string_view list) {
  return (list.size() + 1) / kListedMoveBytes;
}

}  // namespace

Script::Script(int seed, int plies) {
  const game::Kind& xiangqi = *game::kind_named("xiangqi");
  std::mt19937 random(seed);
  while (std::ssize(steps_) < plies) {  // a dead end starts it afresh
    steps_.clear();
    const auto game = xiangqi.start(xiangqi.rules.front(), xiangqi.standard_fen);
    std::unordered_set<std::string> seen{std::string(placement_of(game->fen()))};
    std::vector<std::string> untried = game->legal();
    while (std::ssize(steps_) < plies && !untried.empty()) {
      std::swap(untried[random() % untried.size()], untried.back());
      const std::string move = std::move(untried.back());
      untried.pop_back();
      game->play(move);
      const std::string placement(placement_of(game->fen()));
      const bool too_bare = (captures_before(placement) - 1) * plies > kMostCaptures * std::ssize(steps_);
      if (too_bare || game->outcome().over() || !seen.insert(placement).second) {
        game->take_back();
        continue;
      }
      untried = game->legal();
      steps_.push_back({move, placement, untried.size()});
    }
  }
}

std::string Script::moves(int count) const {
  std::string list;
  for (int ply = 0; ply < count; ++ply) list.append(ply == 0 ? "\"" : ",\"").append(move(ply)).append("\"");
  return list;
}

void Script::check_moved(const Message& event, int ply) const {
  event.require(event.number("ply") == ply && ply < plies(), "a move came out of order");
  event.require(event.text("move") == move(ply) && placement_of(event.text("fen")) == steps_[ply].placement,
                "a move or its position is wrong");
  event.require(!event.text("notation").empty() && !event.list("clocks_ms").empty(),
                "a move lacks its name or the clocks");
}

void Script::check_step(const Message& event, int ply) const {
  event.require(ply < plies() && event.text("move") == move(ply), "a lean move is wrong or out of order");
  event.require(!event.text("notation").empty() && !event.list("times_ms").empty(),
                "a lean move lacks its name or the clocks");
}

void Script::check_legal(const Message& event, int ply) const {
  event.require(moves_in(event.list("legal")) == steps_[ply].replies, "the legal moves are wrong");
}

int Script::check_room(const Message& room) const {
  const std::string_view list = room.list("moves");
  const int count = static_cast<int>(moves_in(list));
  room.require(room.text("status") == "BATTLE" && count <= plies() && list == moves(count),
               "a room does not hold its battle");
  return count;
}

}  // namespace qiguan::load
