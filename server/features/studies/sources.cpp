#include "server/features/studies/sources.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "server/base/bot.hpp"
#include "server/features/library/module.hpp"
#include "server/features/replays/download.hpp"
#include "server/rpc/game_fields.hpp"

namespace qiguan::studies {
namespace {

records::Record read_blank_record(const rpc::Fields& fields) {
  const rpc::Start start = rpc::read_start(fields);
  records::Record record;
  record.game = start.kind.name;
  record.start = start.game->fen();
  if (start.rule != start.kind.rules.front()) record.set_tag("Rule", start.rule);
  return record;
}

// A study can be published, which a private battle's other player has not agreed to.
records::Record record_of_battle(const archive::BattleRecord& battle, const std::string& user_id) {
  records::Record record = replays::game_tree_of(battle);
  if (!battle.head.terms.is_private) return record;
  for (const User& player : battle.head.players) {
    if (player.id == user_id || is_bot(player)) continue;
    std::erase_if(record.tags, [&](const records::Tag& tag) {
      return tag.value == player.name && (tag.name == "Red" || tag.name == "Black" || tag.name == "White");
    });
  }
  return record;
}

}  // namespace

Source read_source(const rpc::Fields& fields) {
  const std::string game(rpc::read_game(fields).name);
  if (game != records::kXiangqi && game != records::kGomoku) {
    throw Refusal(Code::bad_request, fmt::format("A study is of xiangqi or gomoku, and not of {}.", game),
                  "no_study_of_game");
  }
  constexpr std::array kOrigins{"fen", "battle_id", "code", "record_id"};
  if (std::ranges::count_if(kOrigins, [&](const char* name) { return fields.has(name); }) > 1)
    throw Refusal(Code::bad_request,
                  "A study starts from at most one of fen, battle_id, code and record_id.");
  Source source{game};
  if (fields.has("battle_id")) {
    source.origin = Source::Battle{fields.text("battle_id")};
  } else if (fields.has("code")) {
    source.origin = Source::SharedBattle{fields.text("code")};
  } else if (fields.has("record_id")) {
    source.origin = library::read_record_id(fields);
  } else {
    source.origin = read_blank_record(fields);
  }
  return source;
}

Task<records::Record> Sources::load(const Account& by, const Source& source) {
  const User user = by.user;
  records::Record record;
  if (const auto* played = std::get_if<Source::Battle>(&source.origin)) {
    const archive::BattleRecord battle = co_await replays_.get(played->id, user);
    record = record_of_battle(battle, user.id);
  } else if (const auto* shared = std::get_if<Source::SharedBattle>(&source.origin)) {
    const archive::BattleRecord battle = co_await replays_.get_shared(shared->code);
    record = record_of_battle(battle, user.id);
  } else if (const auto* record_id = std::get_if<library::GameId>(&source.origin)) {
    require_not_muted(by, clock_.wall_ms());  // its comments may be their own
    record = co_await library_.copy_to_share(*record_id, user.id);
  } else {
    record = std::get<records::Record>(source.origin);
  }
  if (record.game != source.game)
    throw Refusal(Code::bad_request,
                  fmt::format("That is a game of {}, not of {}.", record.game, source.game));
  co_return record;
}

}  // namespace qiguan::studies
