#include <algorithm>
#include <variant>

#include <fmt/core.h>

#include "common/catalog.hpp"
#include "common/puzzles/compose.hpp"
#include "common/records/read.hpp"
#include "common/text/strings.hpp"
#include "server/base/unicode.hpp"
#include "server/features/puzzles/module.hpp"

namespace qiguan::puzzles {
namespace {

// A game of a file: a draft for puzzle_set.add, or why it is none.
struct FoundDraft {
  std::string title;
  Puzzle draft;
  std::string problem;
  std::string message;
};

std::string title_in(const records::Record& record) {
  std::string title(record.tag("Title").empty() ? record.tag("Event") : record.tag("Title"));
  std::ranges::replace_if(
      title, [](char letter) { return letter == '\t' || letter == '\r' || letter == '\n'; }, ' ');
  if (has_control_character(title) || !has_visible_character(title)) return {};
  return std::string(first_characters(text::trim(title), kMaxTitleCharacters));
}

FoundDraft draft_in(const records::Entry& entry) {
  if (const auto* broken = std::get_if<records::Broken>(&entry))
    return {.problem = "unreadable", .message = broken->message};
  const auto& record = std::get<records::Record>(entry);
  FoundDraft found{title_in(record)};
  Puzzle& draft = found.draft;
  draft.line = record.main_line();
  if (!has_puzzles(record.game) || record.start.empty()) {
    found.problem = "no_position";
    found.message = "It is a whole game, with no position set up.";
  } else if (draft.line.size() > kMaxLinePlies) {
    found.problem = "too_long";
    found.message = fmt::format("Its solution has over {} plies.", kMaxLinePlies);
  } else {
    const std::vector<std::string_view>& rules = game::kind_named(record.game)->rules;
    const auto named = std::ranges::find_if(
        rules, [&](std::string_view rule) { return text::equal_ignoring_case(rule, record.tag("Rule")); });
    draft.game = record.game;
    draft.rule = named == rules.end() ? rules.front() : *named;
    draft.fen = record.start;
  }
  return found;
}

// One more than a set holds tells that the file goes on.
std::vector<FoundDraft> drafts_in(std::string_view bytes) {
  records::Reader reader(text::source_of(bytes));
  std::vector<FoundDraft> found;
  while (found.size() <= kMaxPuzzlesInSet) {
    const std::optional<records::Entry> entry = reader.next();
    if (!entry) break;
    found.push_back(draft_in(*entry));
  }
  return found;
}

Task<> read_file(library::Uploads& uploads, Judges& judges, Caller& caller, const std::string& upload_id,
                 JsonWriter& reply) {
  const std::shared_ptr<const std::string> bytes = uploads.take(caller.user().id, upload_id);
  if (bytes->size() > kMaxFileBytes) {
    throw Refusal(Code::bad_request,
                  fmt::format("A file of puzzles has {} MiB at most.", kMaxFileBytes >> 20), "too_long");
  }
  const std::vector<FoundDraft> found = co_await judges.run([&] { return drafts_in(*bytes); });
  reply.field("more", found.size() > kMaxPuzzlesInSet);
  reply.objects("games", std::span(found).first(std::min(found.size(), kMaxPuzzlesInSet)),
                [&](const FoundDraft& one) {
                  reply.field("title", one.title);
                  if (!one.problem.empty()) {
                    reply.field("problem", one.problem).field("message", one.message);
                    return;
                  }
                  reply.field("draft", [&] {
                    reply.field("game", one.draft.game).field("rule", one.draft.rule);
                    reply.field("fen", one.draft.fen).field("moves", one.draft.line);
                  });
                });
}

}  // namespace

void Module::install_file_routes(Registry& registry) {
  registry.route({"puzzle_set.read", Access::account, Order::concurrent}, rpc::text_field("upload_id"),
                 read_file, uploads_, judges_);
}

}  // namespace qiguan::puzzles
