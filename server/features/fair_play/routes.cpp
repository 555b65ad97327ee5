#include <limits>
#include <set>

#include "server/features/accounts/account_table.hpp"
#include "server/features/fair_play/evidence.hpp"
#include "server/features/fair_play/module.hpp"
#include "server/features/fair_play/refunds.hpp"
#include "server/rpc/game_fields.hpp"
#include "server/rpc/text_fields.hpp"

namespace qiguan::fair_play {
namespace {

struct GetEvidence {
  std::string user_id;
  std::string game;
};

GetEvidence parse_evidence(const Fields& fields) {
  return {fields.text("user_id"), std::string(rpc::read_game(fields).name)};
}

void write_sample(JsonWriter& out, const MoveSample& sample) {
  out.field("players", sample.players)
      .field("battles", sample.battles)
      .field("unreviewed", sample.unreviewed);
  out.field("reviewed_moves", sample.reviewed_moves).field("agreement", sample.agreement_percent());
  out.field("timed_moves", sample.times_ms.size()).field("median_ms", sample.median_ms());
  out.field("variation", sample.variation_percent());
}

Task<> show_evidence(store::Database& database, archive::Archiver& archiver, Caller&,
                     const GetEvidence& request, JsonWriter& reply) {
  co_await archiver.flush_results_of(request.user_id);
  const Evidence evidence = co_await database.read(
      [&](store::Sql& sql) { return evidence_on(sql, request.user_id, request.game); });
  reply.field("own", [&] { write_sample(reply, evidence.own); });
  reply.field("peers", [&] { write_sample(reply, evidence.peers); });
  reply.field("wins", evidence.wins).objects("beaten", evidence.beaten, [&](const Beaten& beaten) {
    rpc::add_user(reply, "user", beaten.user);
    reply.field("battles", beaten.battles).field("wins", beaten.wins).field("short_wins", beaten.short_wins);
    reply.field("points", beaten.points).field("provisional", beaten.provisional);
    reply.field("shares_address", beaten.shares_address);
  });
  reply.objects("neighbours", evidence.neighbours, [&](const Neighbour& neighbour) {
    rpc::add_user(reply, "user", neighbour.user);
    reply.field("addresses", neighbour.addresses).field("seen_on", neighbour.seen_on);
  });
}

struct Refund {
  std::string user_id;
  Ms since = 0;
  std::string reason;
};

Refund parse_refund(const Fields& fields) {
  return {fields.text("user_id"),
          fields.optional_integer("since", 0, std::numeric_limits<Ms>::max()).value_or(0),
          rpc::read_remark(fields, "reason")};
}

Task<> refund_victims(const Clock& clock, store::Database& database, archive::Archiver& archiver,
                      delivery::UserNotifier& notifier, moderation::AuditLog& audit, Caller& caller,
                      const Refund& request, JsonWriter& reply) {
  const moderation::AuditEntry entry =
      audit.entry_of(moderation::audit_context_of(caller, request.reason), request.user_id);
  const Ms now = clock.wall_ms();
  co_await archiver.flush_results_of(request.user_id);
  Refunds all;
  do {
    const Refunds some = co_await database.write([&](store::Sql& sql) {
      if (all.next_cursor.empty()) {
        if (!accounts::find_user(sql, request.user_id)) throw accounts::no_such_user();
        moderation::add_audit_entry(sql, entry);
      }
      return refund_some(sql, request.user_id, request.since, all.next_cursor, now);
    });
    for (const auto& [key, points] : some.points) all.points[key] += points;
    all.battles += some.battles;
    all.next_cursor = some.next_cursor;
  } while (!all.next_cursor.empty());

  std::set<std::string> victims;
  std::int64_t total = 0;
  for (const auto& [key, points] : all.points) {
    JsonWriter out;
    out.field("type", "rating.refunded").field("game", key.second).field("points", points);
    notifier.send(key.first, out.finish());
    victims.insert(key.first);
    total += points;
  }
  reply.field("users", victims.size()).field("battles", all.battles).field("points", total);
}

}  // namespace

void Module::install_routes(Registry& registry) {
  registry.route({"admin.fair_play", Access::admin, Order::concurrent}, parse_evidence, show_evidence,
                 database_, archiver_);
  registry.route({"admin.refund", Access::admin}, parse_refund, refund_victims, clock_, database_, archiver_,
                 notifier_, audit_);
}

}  // namespace qiguan::fair_play
