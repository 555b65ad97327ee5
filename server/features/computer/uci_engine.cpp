#include "server/features/computer/uci_engine.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <span>
#include <stdexcept>

#include <fmt/format.h>

#include "common/catalog.hpp"
#include "common/text/utf8.hpp"
#include "server/features/computer/evaluation.hpp"
#include "server/features/computer/words.hpp"

namespace qiguan::computer {
namespace {

constexpr std::size_t kMaxNameBytes = 64;
constexpr std::chrono::milliseconds kListenFor{20};
constexpr std::size_t kMaxRemarks = 6;
constexpr std::size_t kMaxRemarkBytes = 256;
constexpr int kMaxLastLines = 100;

std::span<const std::string> words_after(const std::vector<std::string>& words, std::string_view key) {
  const auto found = std::find(words.begin(), words.end(), key);
  return {found == words.end() ? found : found + 1, words.end()};
}

std::optional<int> number_after(const std::vector<std::string>& words, std::string_view key) {
  const auto rest = words_after(words, key);
  int number = 0;
  if (rest.empty() ||
      std::from_chars(rest[0].data(), rest[0].data() + rest[0].size(), number).ec != std::errc())
    return std::nullopt;
  return std::clamp(number, -kLargestEstimate, kLargestEstimate);
}

// h2e2 raised by 1 is h3e3. What has not the form of a move gives nothing.
std::string with_ranks_raised(std::string_view move, int by) {
  std::string raised;
  const char* const end = move.data() + move.size();
  const char* next = move.data();
  for (int point = 0; point < 2; ++point) {
    if (next == end) return {};
    std::uint8_t rank = 0;
    const auto [rest, error] = std::from_chars(next + 1, end, rank);
    if (error != std::errc()) return {};
    raised += *next + std::to_string(rank + by);
    next = rest;
  }
  return next == end ? raised : std::string();
}

std::string printable_name(std::span<const std::string> words) {
  std::string name = joined(words);
  std::erase_if(name, [](unsigned char byte) { return byte < ' ' || byte > '~'; });
  return name.substr(0, kMaxNameBytes);
}

// On one line and in UTF-8, whatever the program wrote.
std::string fit_for_log(std::string_view bytes) {
  std::string fit;
  while (!bytes.empty()) {
    const text::Character character = text::first_character(bytes);
    const bool control = character.code < U' ' || (character.code >= U'\x7F' && character.code < U'\xA0');
    text::append_character(fit, control ? U' ' : character.code);
    bytes.remove_prefix(character.size);
  }
  return joined(words_in(fit));
}

// Engines report errors as `info string`, or in words of their own.
bool is_remark(const std::vector<std::string>& words) {
  constexpr std::array<std::string_view, 5> kReplies{"id", "option", "uciok", "readyok", "bestmove"};
  if (words[0] == "info") return words.size() > 2 && words[1] == "string";
  return std::ranges::count(kReplies, words[0]) == 0;
}

// In the one spelling that all engines read. The move number means nothing to a search, and Pikafish exits on
// a large one.
std::string fen_for_engine(const bots::Situation& situation) {
  const std::string fen = game::kind_named(situation.game)->start(situation.rule, situation.start)->fen();
  return fen.substr(0, fen.rfind(' ')) + " 1";
}

// Takes from an `info` line the exact score and the line of the best move, if it has them.
void note_info(const std::vector<std::string>& words, UciEngine::Answer& answer) {
  const auto estimate = number_after(words, "cp");
  const auto mate = number_after(words, "mate");
  const auto line = words_after(words, "pv");
  if (words[0] != "info" || (!estimate && !mate) || line.empty()) return;
  if (words[1] == "string" || number_after(words, "multipv").value_or(1) != 1) return;
  if (std::ranges::count(words, "lowerbound") + std::ranges::count(words, "upperbound") > 0) return;
  answer.scored = true;
  bots::Analysis& analysis = answer.analysis;
  analysis = {.line = {line.begin(), line.end()},
              .score = estimate.value_or(0),
              .depth = number_after(words, "depth").value_or(0)};
  if (!mate) return;
  analysis.score = *mate > 0 ? kForcedScore : -kForcedScore;
  analysis.plies_to_end = *mate > 0 ? 2 * *mate - 1 : -2 * *mate;
}

}  // namespace

UciEngine::UciEngine(const ExternalEngine& settings)
    : process_(settings.program), patience_ms_(settings.patience_ms) {
  try {
    introduce(settings.options);
    first_rank_ = find_first_rank();
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(error.what() + remarks());
  }
}

void UciEngine::introduce(const UciOptions& chosen) {
  UciOptions options;
  process_.write_line("uci");
  await("uciok", patience_ms_, [&](const Words& words) {
    if (words.size() < 3 || words[1] != "name") return;
    if (words[0] == "id") name_ = printable_name(words_after(words, "name"));
    if (words[0] != "option") return;
    if (words[2] == "UCI_Variant") options.emplace_back(words[2], "xiangqi");
    // Contempt favours the side to move, so a review's scores would swing from ply to ply.
    if (words[2] == "Contempt") options.emplace_back(words[2], "0");
  });
  remarks_.clear();  // its banner
  options.insert(options.end(), chosen.begin(), chosen.end());
  for (const auto& [name, value] : options)
    process_.write_line(fmt::format("setoption name {} value {}", name, value));
  process_.write_line("isready");
  await("readyok", patience_ms_);
}

// Some engines count ranks from 0 and some from 1. Here only the red general can move, from the first.
int UciEngine::find_first_rank() {
  process_.write_line("position fen 3k5/9/9/9/p8/9/9/9/9/4K4 w - - 0 1\ngo depth 1");
  const Words best = await("bestmove", patience_ms_);
  for (const int rank : {0, 1}) {
    if (best.size() > 1 && best[1].starts_with('e' + std::to_string(rank))) return rank;
  }
  throw std::runtime_error("it does not play xiangqi");
}

UciEngine::Answer UciEngine::search(const bots::Situation& situation, const std::vector<std::string>& moves,
                                    Ms time_ms, const std::function<bool()>& should_stop) {
  const auto listed = [this](const char* keyword, const std::vector<std::string>& list) {
    std::string clause = list.empty() ? "" : keyword;
    for (const std::string& move : list) clause += ' ' + with_ranks_raised(move, first_rank_);
    return clause;
  };
  const std::string commands =
      fmt::format("position fen {}{}\ngo movetime {}{}", fen_for_engine(situation),
                  listed(" moves", situation.moves), std::max<Ms>(time_ms, 1), listed(" searchmoves", moves));
  remarks_.clear();
  try {
    return ask(commands, time_ms, should_stop);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(error.what() + remarks());
  }
}

UciEngine::Answer UciEngine::ask(const std::string& commands, Ms time_ms,
                                 const std::function<bool()>& should_stop) {
  process_.write_line(commands);
  Answer answer;
  const Words best = await(
      "bestmove", time_ms, [&](const Words& words) { note_info(words, answer); }, should_stop);
  if (best.size() < 2) throw std::runtime_error("it gave no move");
  std::vector<std::string>& line = answer.analysis.line;
  if (line.empty() || line.front() != best[1]) line = {best[1]};
  for (std::string& move : line) move = with_ranks_raised(move, -first_rank_);
  return answer;
}

std::string UciEngine::remarks() {
  try {
    for (int count = 0; count < kMaxLastLines; ++count) hear_line({});
  } catch (const std::runtime_error&) {
    // It has exited, and all is read.
  }
  std::string said = fmt::format("{} {}", fmt::join(remarks_, " "), process_.take_error_text());
  said = fit_for_log(said);
  return said.empty() ? said : "; it said: " + said;
}

UciEngine::Words UciEngine::hear_line(std::chrono::milliseconds wait) {
  Words words = words_in(process_.read_line(wait).value_or(""));
  if (words.empty() || !is_remark(words)) return words;
  remarks_.push_back(joined(std::span(words).subspan(words[0] == "info" ? 2 : 0)).substr(0, kMaxRemarkBytes));
  if (remarks_.size() > kMaxRemarks) remarks_.pop_front();
  return words;
}

UciEngine::Words UciEngine::await(const std::string& last, Ms time_ms,
                                  const std::function<void(const Words&)>& hear,
                                  std::function<bool()> should_stop) {
  const auto latest = std::chrono::steady_clock::now() + std::chrono::milliseconds(time_ms + patience_ms_);
  while (std::chrono::steady_clock::now() < latest) {
    if (should_stop && should_stop()) {
      process_.write_line("stop");
      should_stop = nullptr;
    }
    Words words = hear_line(kListenFor);
    if (words.empty()) continue;
    if (words[0] == last) return words;
    if (hear) hear(words);
  }
  throw std::runtime_error("it did not say " + last + " in time");
}

}  // namespace qiguan::computer
