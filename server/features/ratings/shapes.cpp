#include "server/features/ratings/shapes.hpp"

#include "server/features/ratings/standings.hpp"

namespace qiguan::ratings {
namespace {

void write_tally(rpc::JsonWriter& out, const Tally& tally) {
  out.field("wins", tally.wins).field("losses", tally.losses).field("draws", tally.draws);
}

}  // namespace

void write_ratings(rpc::JsonWriter& out, const archive::BattleHead& battle) {
  if (!battle.ratings) {
    out.field("ratings", nullptr);
    return;
  }
  out.objects("ratings", *battle.ratings, [&](const archive::RatingChange& seat) {
    out.field("rating", seat.points).field("change", seat.change);
  });
}

void write_standing(rpc::JsonWriter& out, const Standing& standing, bool guarded) {
  const Stats& stats = standing.stats;
  const bool titled = standing.rank && (stats.established || !guarded);
  out.field("rating", stats.points()).field("provisional", !stats.established);
  write_tally(out, {stats.wins, stats.draws, stats.losses});
  out.field("rank", standing.rank).field("title", titled ? title_at(stats.points()) : "unranked");
  out.field("ladder", titled ? std::optional(ladder_step_at(stats.points())) : std::nullopt);
}

void write_results(rpc::JsonWriter& out, const Results& results) {
  out.objects("graph", results.graph,
              [&](const Results::Point& point) { out.field("at", point.at).field("rating", point.rating); });
  out.objects("sides", results.sides, [&](const Tally& tally) { write_tally(out, tally); });
  out.objects("openings", results.openings, [&](const Results::Opening& opening) {
    write_tally(out.field("opening", opening.name).field("side", opening.side), opening.tally);
  });
  out.field("against_you", [&] { write_tally(out, results.against_viewer); });
}

}  // namespace qiguan::ratings
