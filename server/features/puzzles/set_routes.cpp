#include <algorithm>

#include <fmt/core.h>

#include "common/puzzles/compose.hpp"
#include "common/text/strings.hpp"
#include "server/base/random.hpp"
#include "server/base/unicode.hpp"
#include "server/features/clubs/membership.hpp"
#include "server/features/puzzles/access.hpp"
#include "server/features/puzzles/module.hpp"
#include "server/features/puzzles/shapes.hpp"
#include "server/rooms/decide.hpp"
#include "server/rpc/game_fields.hpp"

namespace qiguan::puzzles {
namespace {

std::string read_title(const words::WordList& words, const Fields& fields, const char* name) {
  const std::string title(text::trim(fields.text(name, Fields::kAnyLength)));
  if (!has_visible_character(title) || has_control_character(title) ||
      title.find_first_of("\t\r\n") != std::string::npos || count_characters(title) > kMaxTitleCharacters) {
    throw fields.must_be(name, fmt::format("one line of 1 to {} characters", kMaxTitleCharacters));
  }
  return words.mask(title);
}

struct NameSet {
  std::string set_id;
  std::string name;
};

NameSet parse_new_set(const words::WordList& words, const Fields& fields) {
  return {"", read_title(words, fields, "name")};
}

NameSet parse_renaming(const words::WordList& words, const Fields& fields) {
  return {fields.text("set_id"), read_title(words, fields, "name")};
}

Task<> create_set(const Clock& clock, store::Database& database, Caller& caller, const NameSet& request,
                  JsonWriter& reply) {
  require_not_muted(caller.account(), clock.wall_ms());
  const PuzzleSet set{new_id(clock.wall_ms()), caller.user().id, request.name};
  co_await database.write([&](store::Sql& sql) {
    if (sets_of(sql, set.owner_id).size() >= kMaxSetsOfUser) {
      throw Refusal(Code::conflict, fmt::format("A user may keep {} sets.", kMaxSetsOfUser), "too_many_sets");
    }
    save_set(sql, set);
  });
  reply.field("set", [&] { write_set(reply, set); });
}

Task<> rename_set(const Clock& clock, store::Database& database, Caller& caller, const NameSet& request,
                  JsonWriter&) {
  require_not_muted(caller.account(), clock.wall_ms());
  const std::string user_id = caller.user().id;
  co_await database.write([&](store::Sql& sql) {
    PuzzleSet set = get_own_set(sql, request.set_id, user_id);
    set.name = request.name;
    save_set(sql, set);
  });
}

Task<> delete_set(store::Database& database, Caller& caller, const std::string& set_id, JsonWriter&) {
  const std::string user_id = caller.user().id;
  co_await database.write([&](store::Sql& sql) { erase_set(sql, get_own_set(sql, set_id, user_id).id); });
}

Task<> list_sets(store::Database& database, Caller& caller, NoFields, JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  const std::vector<PuzzleSet> sets =
      co_await database.read([&](store::Sql& sql) { return sets_of(sql, user_id); });
  reply.objects("sets", sets, [&](const PuzzleSet& set) { write_set(reply, set); });
}

Task<> show_set(store::Database& database, Caller& caller, const std::string& set_id, JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  PuzzleSet set;
  std::vector<MadePuzzle> made;
  Attempts attempts;
  std::vector<Homework> given;
  co_await database.read([&](store::Sql& sql) {
    set = get_visible_set(sql, set_id, user_id);
    made = puzzles_in(sql, set_id);
    attempts = attempts_in(sql, user_id, set_id);
    given = homework_with(sql, set_id);
    std::erase_if(given, [&](const Homework& homework) {
      return set.owner_id != user_id && !clubs::role_in(sql, homework.club_id, user_id);
    });
  });
  reply.field("set", [&] { write_set(reply, set); }).field("own", set.owner_id == user_id);
  reply.objects("puzzles", made, [&](const MadePuzzle& one) {
    write_puzzle(reply, one, attempt_at(attempts, one.id.number));
  });
  reply.objects("homework", given, [&](const Homework& homework) { write_homework(reply, homework); });
}

struct AddPuzzle {
  std::string set_id;
  std::string title;
  Puzzle draft;
};

AddPuzzle parse_addition(const words::WordList& words, const Fields& fields) {
  AddPuzzle request{fields.text("set_id")};
  request.draft.game = read_puzzle_game(fields);
  const rpc::Start start = rpc::read_start(fields);
  request.draft.rule = start.rule;
  request.draft.fen = start.game->fen();
  request.draft.line = rpc::read_moves(fields, start.kind);
  if (request.draft.line.size() > kMaxLinePlies) {
    throw Refusal(Code::bad_request, fmt::format("A solution has {} plies at most.", kMaxLinePlies),
                  "too_long");
  }
  if (!fields.optional_text("title", Fields::kAnyLength).value_or("").empty())
    request.title = read_title(words, fields, "title");
  return request;
}

void require_playable(const Puzzle& draft) {
  const std::unique_ptr<game::Game> game = start_of(draft);
  if (game->outcome().over())
    throw Refusal(Code::bad_request, "The game is over in that position.", "game_over");
  for (const std::string& move : draft.line) {
    if (auto objection = objection_to(*game, move)) throw rooms::illegal_move(std::move(*objection));
    game->play(move);
  }
}

PuzzleSet get_set_with_room(store::Sql& sql, const std::string& set_id, const std::string& user_id) {
  PuzzleSet set = get_own_set(sql, set_id, user_id);
  if (std::cmp_greater_equal(set.size, kMaxPuzzlesInSet)) {
    throw Refusal(Code::conflict, fmt::format("A set holds {} puzzles.", kMaxPuzzlesInSet), "set_full");
  }
  return set;
}

// Adding the same again changes nothing, so that a request whose reply was lost can be repeated.
void keep_in_set(store::Sql& sql, const std::string& user_id, MadePuzzle& made) {
  PuzzleSet set = get_set_with_room(sql, made.id.collection, user_id);
  const std::vector<MadePuzzle> kept = puzzles_in(sql, set.id);
  if (const auto same = std::ranges::find(kept, made.puzzle, &MadePuzzle::puzzle); same != kept.end()) {
    made = *same;
    return;
  }
  made.id.number = ++set.last_number;
  ++set.size;
  add_puzzle(sql, made);
  save_set(sql, set);
}

Task<> add_to_set(const Clock& clock, store::Database& database, computer::Advisor& advisor,
                  computer::BattleGuard& guard, Judges& judges, Caller& caller, const AddPuzzle& request,
                  JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  if (!request.title.empty()) require_not_muted(caller.account(), clock.wall_ms());
  co_await database.read([&](store::Sql& sql) { get_set_with_room(sql, request.set_id, user_id); });
  co_await advisor.require_fair(user_id);  // it could be their battle's position
  bots::Situation start{request.draft.game, request.draft.rule, request.draft.fen};
  co_await guard.require_unrelated(caller.address(), std::move(start));
  MadePuzzle made{PuzzleId{request.set_id}, request.title};
  made.puzzle = co_await judges.run([&] {
    require_playable(request.draft);
    return compose(request.draft);
  });
  co_await database.write([&](store::Sql& sql) { keep_in_set(sql, user_id, made); });
  reply.field("puzzle", [&] { write_puzzle(reply, made, {}); });
}

Task<> remove_from_set(store::Database& database, Caller& caller, const PuzzleId& id, JsonWriter&) {
  const std::string user_id = caller.user().id;
  co_await database.write([&](store::Sql& sql) {
    PuzzleSet set = get_own_set(sql, id.collection, user_id);
    erase_puzzle(sql, get_puzzle(sql, id).id);
    --set.size;
    save_set(sql, set);
  });
}

}  // namespace

void Module::install_set_routes(Registry& registry) {
  const auto with_words = [this](auto parse) { return std::bind_front(parse, std::cref(words_)); };
  registry.route({"puzzle_set.create", Access::account}, with_words(parse_new_set), create_set, clock_,
                 database_);
  registry.route({"puzzle_set.rename", Access::account}, with_words(parse_renaming), rename_set, clock_,
                 database_);
  registry.route({"puzzle_set.delete", Access::account}, rpc::text_field("set_id"), delete_set, database_);
  registry.route({"puzzle_set.list", Access::user, Order::concurrent}, rpc::no_fields, list_sets, database_);
  registry.route({"puzzle_set.get", Access::user, Order::concurrent}, rpc::text_field("set_id"), show_set,
                 database_);
  registry.route({"puzzle_set.add", Access::account, Order::concurrent}, with_words(parse_addition),
                 add_to_set, clock_, database_, advisor_, guard_, judges_);
  registry.route({"puzzle_set.remove", Access::account}, read_puzzle_id, remove_from_set, database_);
}

}  // namespace qiguan::puzzles
