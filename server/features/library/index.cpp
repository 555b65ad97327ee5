#include "server/features/library/index.hpp"

#include <algorithm>
#include <functional>
#include <string_view>
#include <tuple>
#include <utility>

#include "common/game/text.hpp"

namespace qiguan::library {
namespace {

// With a visit's 32 bits, positions are told apart by 44 bits of their keys.
constexpr std::size_t kBucketCount = 1 << 12;

std::uint32_t high_bits(std::uint64_t key) {
  return static_cast<std::uint32_t>(key >> 32);
}

void count_game(Score& score, game::Result result) {
  ++score.games;
  if (result == game::Result::first_wins) ++score.first_wins;
  if (result == game::Result::draw) ++score.draws;
  if (result == game::Result::second_wins) ++score.second_wins;
}

void count_held(Holding& holding, const Summary& summary) {
  const auto add_to = [&](Quota& held) { held = {held.games + 1, held.bytes + summary.bytes}; };
  add_to(holding.all);
  if (summary.is_private) add_to(holding.in_private);
}

// The larger of its shares of the library's games and bytes, on one scale.
std::int64_t share_of(const Holding& holding) {
  return std::max(holding.all.games * kLibraryQuota.bytes, holding.all.bytes * kLibraryQuota.games);
}

}  // namespace

// A query's conditions other than the position.
class Index::Filter {
 public:
  explicit Filter(const Query& query)
      : query_(query), player_(search_form(query.player)), event_(search_form(query.event)) {}

  bool passes(const Game* game) const {
    return game != nullptr && game->summary.shows_to(query_.viewer_id) &&
           (!query_.only_own || game->summary.owner_id == query_.viewer_id) &&
           (query_.game.empty() || game->summary.game == query_.game) && has_player(*game) &&
           game->event.find(event_) != std::string::npos;
  }

 private:
  bool has_player(const Game& game) const {
    return game.players.find(player_) != std::string::npos ||
           (game.hidden_player.find(player_) != std::string::npos &&
            game.summary.owner_id == query_.viewer_id);
  }

  const Query& query_;
  std::string player_;
  std::string event_;
};

void Index::put(Outline outline) {
  const Summary& summary = outline.summary;
  const GameId id = summary.id;
  if (games_.size() <= id) games_.resize(id + std::size_t{1});
  if (!games_[id]) add_visits(outline);

  // A search form has no line break, so no match spans two fields.
  auto game = std::make_unique<Game>();
  for (const int seat : {0, 1})
    (seat == summary.hidden_seat ? game->hidden_player : game->players) +=
        search_form(summary.players[seat]) + '\n';
  game->event = search_form(summary.event) + '\n' + search_form(summary.title);
  game->summary = std::move(outline.summary);
  games_[id] = std::move(game);
}

void Index::add_visits(const Outline& outline) {
  const Summary& summary = outline.summary;
  records::Board board(summary.game, outline.start);
  std::string_view line = outline.main_line;
  for (std::size_t ply = 0;; ++ply) {
    const std::string_view move = game::take_field(line);
    const bool goes_on = board.allows(move);
    add_visit(board.key(), summary.id, ply, goes_on ? move : "");
    if (!goes_on) break;
    board.play(move);
  }
  plies_ += summary.plies + 1;
}

void Index::add_visit(std::uint64_t key, GameId id, std::size_t ply, std::string_view move) {
  const auto [named, is_new] = codes_.try_emplace(std::string(move), static_cast<MoveCode>(moves_.size()));
  if (is_new) moves_.emplace_back(move);
  const Visit visit{high_bits(key), id, static_cast<std::uint16_t>(ply), named->second};

  buckets_.resize(kBucketCount);
  std::vector<Visit>& bucket = buckets_[key % kBucketCount];
  for (auto earlier = bucket.rbegin(); earlier != bucket.rend() && earlier->id == id; ++earlier) {
    if (earlier->key_high == visit.key_high && earlier->move == visit.move) return;
  }
  // Doubling would leave a third of the index empty.
  if (bucket.size() == bucket.capacity()) bucket.reserve(bucket.size() + bucket.size() / 8 + 2);
  bucket.push_back(visit);
}

void Index::erase(GameId id) {
  if (id >= games_.size() || !games_[id]) return;
  erased_plies_ += games_[id]->summary.plies + 1;
  games_[id].reset();
  // Visits go in one sweep, once enough of them are stale to pay for it.
  if (erased_plies_ * 4 < plies_) return;
  for (std::vector<Visit>& bucket : buckets_) {
    if (std::erase_if(bucket, [&](const Visit& visit) { return !games_[visit.id]; }) > 0)
      bucket.shrink_to_fit();
  }
  plies_ -= std::exchange(erased_plies_, 0);
}

// `take` gets the game, the visit, and whether it is that game's first.
template <class Take>
void Index::for_each_visit(const Query& query, Take take) const {
  if (buckets_.empty()) return;
  const Filter filter(query);
  const std::uint64_t key = query.position.value().key();
  GameId previous = 0;
  for (const Visit& visit : buckets_[key % kBucketCount]) {
    if (visit.key_high != high_bits(key) || !filter.passes(games_[visit.id].get())) continue;
    take(*games_[visit.id], visit, std::exchange(previous, visit.id) != visit.id);
  }
}

Hits Index::search(const Query& query, std::optional<GameId> before, std::size_t limit) const {
  Hits hits;
  std::vector<std::pair<GameId, std::size_t>> older;  // with the ply
  const auto take = [&](GameId id, std::size_t ply) {
    ++hits.total;
    if (!before || id < *before) older.emplace_back(id, ply);
  };
  if (query.position) {
    for_each_visit(query, [&](const Game&, const Visit& visit, bool is_first) {
      if (is_first) take(visit.id, visit.ply);
    });
  } else {
    const Filter filter(query);
    for (const auto& game : games_) {
      if (filter.passes(game.get())) take(game->summary.id, 0);
    }
  }

  hits.has_more = older.size() > limit;
  // Backwards, as the newest tend to come last.
  const auto page_end = older.rbegin() + static_cast<std::ptrdiff_t>(std::min(limit, older.size()));
  std::partial_sort(older.rbegin(), page_end, older.rend(), std::greater());
  for (auto found = older.rbegin(); found != page_end; ++found) {
    hits.page.push_back(
        {games_[found->first]->summary, query.position ? std::optional(found->second) : std::nullopt});
  }
  return hits;
}

Statistics Index::statistics(const Query& query) const {
  Statistics statistics;
  std::vector<Score> by_code(moves_.size());
  for_each_visit(query, [&](const Game& game, const Visit& visit, bool is_first) {
    if (is_first) count_game(statistics.score, game.summary.result);
    count_game(by_code[visit.move], game.summary.result);
  });
  for (std::size_t code = 0; code < by_code.size(); ++code) {
    // This drops the end of a game, and a move from another position that shares the key.
    if (by_code[code].games > 0 && query.position.value().allows(moves_[code]))
      statistics.moves.push_back({moves_[code], by_code[code]});
  }
  std::ranges::sort(statistics.moves, [](const MoveScore& left, const MoveScore& right) {
    return std::tie(right.score.games, left.move) < std::tie(left.score.games, right.move);
  });
  return statistics;
}

Usage Index::usage(std::size_t most_owners) const {
  Usage usage;
  std::unordered_map<std::string_view, Holding> by_owner;
  for (const auto& game : games_) {
    if (!game) continue;
    count_held(usage.total, game->summary);
    if (!game->summary.owner_id.empty()) count_held(by_owner[game->summary.owner_id], game->summary);
  }
  for (const auto& [owner_id, holding] : by_owner)
    usage.owners.push_back({std::string(owner_id), holding.all, holding.in_private});
  std::ranges::sort(usage.owners, std::greater(), share_of);
  usage.owners.resize(std::min(usage.owners.size(), most_owners));
  return usage;
}

}  // namespace qiguan::library
