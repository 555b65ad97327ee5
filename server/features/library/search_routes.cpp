#include <fmt/core.h>

#include "server/features/library/module.hpp"
#include "server/features/library/shapes.hpp"
#include "server/rpc/game_fields.hpp"

namespace qiguan::library {
namespace {

// The moves that lead to the query's position are played later, off the loop.
struct Question {
  Query query;
  std::vector<std::string> moves;
};

records::Board read_start_board(const Fields& fields) {
  constexpr std::size_t kLongestFen = 512;
  try {
    return {rpc::read_game(fields).name, fields.optional_text("fen", kLongestFen).value_or("")};
  } catch (const game::BadPosition& bad) {
    throw Refusal(Code::bad_request, bad.what(), bad.detail());
  }
}

Question read_question(const Fields& fields, bool by_position) {
  constexpr std::size_t kLongestPart = 4 * kMaxListedCharacters;
  Query query{.only_own = fields.flag_or_false("mine")};
  if (fields.has("game")) query.game = rpc::read_game(fields).name;
  if (fields.has("player")) query.player = fields.text("player", kLongestPart);
  if (fields.has("event")) query.event = fields.text("event", kLongestPart);
  if (by_position) query.position = read_start_board(fields);
  if (!fields.has("moves")) return {std::move(query)};
  return {std::move(query), fields.texts("moves", kMaxMainLinePlies)};
}

void play_moves(records::Board& board, const std::vector<std::string>& moves) {
  for (std::size_t at = 0; at < moves.size(); ++at) {
    if (!board.allows(moves[at]))
      throw Refusal(Code::bad_request, fmt::format("Move {} can't be played there.", at + 1), "bad_move");
    board.play(moves[at]);
  }
}

Task<> complete_query(Worker& analyst, const Caller& caller, Question& question) {
  question.query.viewer_id = caller.user().id;
  if (!question.moves.empty())
    co_await analyst.run([&] { play_moves(question.query.position.value(), question.moves); });
}

struct SearchRecords {
  Question question;
  std::optional<GameId> before;
  std::size_t limit = 0;
};

SearchRecords parse_search(const Fields& fields) {
  return {read_question(fields, fields.has("fen") || fields.has("moves")), read_number_cursor(fields),
          fields.page().limit};
}

Task<> search_records(Library& library, Worker& analyst, Caller& caller, SearchRecords& request,
                      JsonWriter& reply) {
  co_await complete_query(analyst, caller, request.question);
  const Hits hits = co_await library.search(request.question.query, request.before, request.limit);
  write_hits(reply, hits);
}

Question parse_moves(const Fields& fields) {
  return read_question(fields, true);
}

Task<> score_moves(Library& library, Worker& analyst, Caller& caller, Question& question, JsonWriter& reply) {
  co_await complete_query(analyst, caller, question);
  const Statistics statistics = co_await library.statistics(question.query);
  write_statistics(reply, question.query.position.value(), statistics);
}

}  // namespace

void Module::install_search_routes(Registry& registry) {
  registry.route({"library.search", Access::user, Order::concurrent}, parse_search, search_records, library_,
                 analyst_);
  registry.route({"library.moves", Access::user, Order::concurrent}, parse_moves, score_moves, library_,
                 analyst_);
}

}  // namespace qiguan::library
