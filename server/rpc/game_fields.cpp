#include "server/rpc/game_fields.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/catalog.hpp"

namespace qiguan::rpc {
namespace {

constexpr std::size_t kMaxFenBytes = 512;
constexpr std::size_t kMaxMoves = 4000;  // the no-capture limit ends any battle sooner

// Null if the request names none.
const game::Opening* read_opening(const Fields& fields, const game::Kind& kind) {
  if (!fields.has("opening")) return nullptr;
  if (const game::Opening* opening = kind.opening_named(fields.text("opening"))) return opening;
  if (kind.openings.empty()) throw fields.must_be("opening", fmt::format("left out for {}", kind.name));
  std::vector<std::string_view> names;
  names.reserve(kind.openings.size());
  for (const game::Opening& opening : kind.openings) names.push_back(opening.name);
  throw fields.must_be("opening", fmt::format("one of {}", fmt::join(names, ", ")));
}

std::string read_rule(const Fields& fields, const game::Kind& kind) {
  if (const game::Opening* opening = read_opening(fields, kind)) {
    if (fields.has("rule") && fields.text("rule") != opening->rule)
      throw fields.must_be("rule", fmt::format("{} with the opening {}", opening->rule, opening->name));
    return std::string(opening->rule);
  }
  std::string rule = fields.has("rule") ? fields.text("rule") : std::string(kind.rules.front());
  if (std::count(kind.rules.begin(), kind.rules.end(), rule) == 0) {
    throw fields.must_be("rule", fmt::format("one of {}", fmt::join(kind.rules, ", ")));
  }
  return rule;
}

}  // namespace

TimeControl read_clock(const Fields& fields) {
  if (!fields.has("clock")) return kDefaultTimeControl;
  const Fields clock = fields.object("clock");
  const auto or_off = [&](const char* name) {
    return clock.optional_integer(name, kSecondMs, kDayMs).value_or(0);
  };
  return {clock.integer("total_ms", kSecondMs, kDayMs), or_off("increment_ms"), or_off("move_ms"),
          or_off("byoyomi_ms")};
}

const game::Kind& read_game(const Fields& fields) {
  if (const game::Kind* kind = game::kind_named(fields.text("game"))) return *kind;
  std::vector<std::string_view> names;
  for (const game::Kind& kind : game::kinds()) names.push_back(kind.name);
  throw fields.must_be("game", fmt::format("one of {}", fmt::join(names, ", ")));
}

Start read_start(const Fields& fields) {
  const game::Kind& kind = read_game(fields);
  const std::string rule = read_rule(fields, kind);
  const std::string fen =
      fields.has("fen") ? fields.text("fen", kMaxFenBytes) : std::string(kind.standard_fen);
  if (const game::Opening* opening = read_opening(fields, kind)) {
    if (fen != kind.standard_fen) throw fields.must_be("fen", "left out with an opening");
    return {kind, rule, opening->start(), std::string(opening->name)};
  }
  try {
    return {kind, rule, kind.start(rule, fen)};
  } catch (const game::BadPosition& bad) {
    throw Refusal(Code::bad_request, bad.what(), bad.detail());
  }
}

std::vector<std::string> read_moves(const Fields& fields, const game::Kind& kind) {
  const game::Opening* opening = read_opening(fields, kind);
  auto moves = fields.has("moves") ? fields.texts("moves", kMaxMoves) : std::vector<std::string>();
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (opening ? opening->is_move(moves[i]) : kind.is_move(moves[i])) continue;
    if (kind.has_chance() && kind.is_recorded_move(moves[i])) continue;
    throw Refusal(Code::bad_request, fmt::format("Move {} is not the form of a {} move.", i + 1, kind.name),
                  "malformed");
  }
  return moves;
}

GuestRights read_guest_rights(const Fields& fields) {
  return {fields.flag("chat"), fields.flag("watch")};
}

Terms read_terms(const Fields& fields) {
  const Start start = read_start(fields);
  if (const game::Outcome outcome = start.game->outcome(); outcome.over()) {
    throw Refusal(Code::bad_request,
                  fmt::format("That position is already decided: {}.", name_of(outcome.reason)), "game_over");
  }
  return {.game = std::string(start.kind.name),
          .rule = start.rule,
          .start_fen = start.game->fen(),
          .clock = read_clock(fields),
          .rated = fields.flag_or_false("rated") && start.game->fen() == start.kind.standard_fen,
          .is_private = fields.flag_or_false("private"),
          .keep_sides = fields.flag_or_false("keep_sides"),
          .undo = !fields.has("undo") || fields.flag("undo"),
          .opening = start.opening};
}

Terms read_standard_terms(const Fields& fields) {
  const game::Kind& kind = read_game(fields);
  const game::Opening* opening = read_opening(fields, kind);
  return {.game = std::string(kind.name),
          .rule = read_rule(fields, kind),
          .start_fen = std::string(kind.standard_fen),
          .clock = read_clock(fields),
          .rated = fields.flag_or_false("rated"),
          .opening = std::string(opening ? opening->name : "")};
}

}  // namespace qiguan::rpc
