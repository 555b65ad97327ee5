#include "server/computer/uci_engine.hpp"

#include <algorithm>
#include <charconv>
#include <span>
#include <stdexcept>

#include <fmt/format.h>

#include "server/computer/evaluation.hpp"
#include "server/computer/words.hpp"

namespace qiguan::computer {
namespace {

constexpr std::size_t kMaxNameBytes = 64;
constexpr std::chrono::milliseconds kListenFor{20};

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

// Takes from an `info` line the score and the line of the best move, if it has them.
void note_info(const std::vector<std::string>& words, bots::Analysis& analysis) {
  const auto estimate = number_after(words, "cp");
  const auto mate = number_after(words, "mate");
  const auto line = words_after(words, "pv");
  if (words[0] != "info" || (!estimate && !mate) || line.empty()) return;
  if (words[1] == "string" || number_after(words, "multipv").value_or(1) != 1) return;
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
  options.insert(options.end(), settings.options.begin(), settings.options.end());
  for (const auto& [name, value] : options)
    process_.write_line(fmt::format("setoption name {} value {}", name, value));
  process_.write_line("isready");
  await("readyok", patience_ms_);
  first_rank_ = find_first_rank();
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

bots::Analysis UciEngine::search(const bots::Situation& situation, Ms time_ms,
                                 const std::function<bool()>& should_stop) {
  std::string position = "position fen " + situation.start + (situation.moves.empty() ? "" : " moves");
  for (const std::string& move : situation.moves) position += ' ' + with_ranks_raised(move, first_rank_);
  process_.write_line(fmt::format("{}\ngo movetime {}", position, std::max<Ms>(time_ms, 1)));

  bots::Analysis analysis;
  const Words best = await(
      "bestmove", time_ms, [&](const Words& words) { note_info(words, analysis); }, should_stop);
  if (best.size() < 2) throw std::runtime_error("it gave no move");
  if (analysis.line.empty() || analysis.line.front() != best[1]) analysis.line = {best[1]};
  for (std::string& move : analysis.line) move = with_ranks_raised(move, -first_rank_);
  return analysis;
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
    Words words = words_in(process_.read_line(kListenFor).value_or(""));
    if (words.empty()) continue;
    if (words[0] == last) return words;
    if (hear) hear(words);
  }
  throw std::runtime_error("it did not say " + last + " in time");
}

}  // namespace qiguan::computer
