#include "server/features/ratings/shapes.hpp"

#include "server/features/ratings/standings.hpp"

namespace qiguan::ratings {

void write_ratings(rpc::JsonWriter& out, const archive::BattleHead& battle) {
  if (!battle.ratings) {
    out.field("ratings", nullptr);
    return;
  }
  out.objects("ratings", *battle.ratings, [&](const archive::RatingChange& seat) {
    out.field("rating", seat.points).field("change", seat.change);
  });
}

void write_standing(rpc::JsonWriter& out, const Standing& standing) {
  const Stats& stats = standing.stats;
  out.field("rating", stats.points()).field("wins", stats.wins).field("losses", stats.losses);
  out.field("draws", stats.draws).field("rank", standing.rank).field("title", title_of(standing));
}

}  // namespace qiguan::ratings
