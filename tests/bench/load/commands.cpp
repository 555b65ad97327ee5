#include "tests/bench/load/commands.hpp"

#include <numeric>
#include <sstream>
#include <utility>

#include "tests/bench/load/schedule.hpp"

namespace qiguan::load {
namespace {

constexpr int kDifferentScripts = 500;

std::int64_t amount(const Message& command, std::string_view name) {
  command.require(command.number(name) >= 0, "the number " + std::string(name) + " is missing");
  return command.number(name);
}

std::vector<int> ports_in(const Message& settings) {
  std::vector<int> ports;
  std::istringstream list{std::string(settings.list("ports"))};
  for (std::string port; std::getline(list, port, ',');) ports.push_back(std::stoi(port));
  settings.require(!ports.empty(), "the list of ports is missing");
  return ports;
}

std::string json_of(std::int64_t number) {
  return std::to_string(number);
}

std::string json_of(const std::vector<Us>& numbers) {
  std::string list = "[";
  for (const Us number : numbers) list.append(list.size() > 1 ? "," : "").append(json_of(number));
  return list + ']';
}

std::string json_of(const Traffic& traffic) {
  std::string text = "{";
  for (const auto& [type, tally] : traffic.tallies) {
    text.append(text.size() > 1 ? ",\"" : "\"")
        .append(type)
        .append(R"(":{"count":)")
        .append(json_of(tally.count));
    text.append(R"(,"bytes":)").append(json_of(tally.bytes)).append("}");
  }
  return text + '}';
}

template <typename Value, typename... Rest>
std::string fields(const std::string& name, const Value& value, const Rest&... rest) {
  std::string text = '"' + name + "\":" + json_of(value);
  if constexpr (sizeof...(rest) > 0) text.append(",").append(fields(rest...));
  return text;
}

}  // namespace

Commands::Commands(const Message& settings)
    : target_{.loop = Loop(amount(settings, "napUs")),
              .ports = ports_in(settings),
              .home = static_cast<int>(amount(settings, "home") % 256),
              .socket_io = settings.text("framing") == "socket.io",
              .faults_expected = settings.is_true("faultsExpected"),
              .like_browser = settings.is_true("likeBrowser")},
      plies_(static_cast<int>(amount(settings, "plies"))) {
  settings.require(plies_ >= 2 && plies_ <= 400, "a game has 2 to 400 plies");
}

std::string Commands::run(const Message& command) {
  const std::string_view name = command.text("do");
  if (name == "open") return open_tables(command);
  if (name == "play") return play_moves(command);
  if (name == "guests") return add_guests(command);
  if (name == "watch") return add_watchers(command);
  if (name == "stir") return stir_watchers(command);
  if (name == "watched") return await_watchers(command);
  if (name == "follow") return add_followers(command);
  if (name == "followed") return await_followers(command);
  if (name == "populate") return populate_site(command);
  if (name == "stirSite") return stir_site(command);
  if (name == "traffic") return take_traffic();
  if (name == "returned") return await_returns();
  command.require(name == "games", "no such command");
  return list_games(command);
}

const Script& Commands::script(int table) {
  const int seed = table % kDifferentScripts;
  return scripts_.try_emplace(seed, seed, plies_).first->second;
}

// With `staggered`, the first battles differ in length, so that later ones end at an even rate.
std::string Commands::open_tables(const Message& command) {
  const std::int64_t count = amount(command, "count");
  command.require(count > 0, "there must be a table");
  loop().run_many("battles to start", count, [&](const Action& opened) {
    const int number = static_cast<int>(tables_.size());
    Table& table = tables_.emplace_back(target_, script(number), number, command.is_true("rated"));
    table.open(command.is_true("staggered") ? 2 + number % (plies_ - 1) : plies_, opened);
    table.ping_when_quiet(amount(command, "pingMs") * 1000);
  });
  return R"("firstRoom":")" + tables_.front().room_id() + '"';
}

std::string Commands::play_moves(const Message& command) {
  const Timings timings = play(target_, tables_,
                               {amount(command, "moves"), amount(command, "perSecond"),
                                amount(command, "burst"), command.is_true("anyTable")});
  std::int64_t finished = 0;
  for (const Table& table : tables_) finished += table.battles_finished();
  return fields("beganAtUs", timings.began_at, "endedAtUs", timings.ended_at, "battlesFinished", finished,
                "heardAfterUs", timings.heard_after, "noticedAfterUs", timings.noticed_after);
}

std::string Commands::add_guests(const Message& command) {
  const Us quiet_us = amount(command, "pingMs") * 1000;
  loop().run_many("guests to log in", amount(command, "count"), [&](const Action& entered) {
    Client& guest = guests_.emplace_back(target_, guests_.size());
    guest.enter(entered);
    guest.ping_when_quiet(quiet_us);
  });
  return fields("guests", std::ssize(guests_));
}

// The room is the first of a process with the same `plies`, and so with the same script.
std::string Commands::add_watchers(const Message& command) {
  command.require(!audience_ && amount(command, "count") > 0, "a process has one audience, of at least one");
  audience_.emplace(target_, script(0), std::string(command.text("room")));
  loop().run_many("watchers to join", amount(command, "count"),
                  [&](const Action& watching) { audience_->add(watching); });
  return {};
}

std::string Commands::stir_watchers(const Message& command) {
  audience_.value().stir(amount(command, "seconds") * kSecond, amount(command, "leaversPerSecond"),
                         amount(command, "chatsPerSecond"));
  return {};
}

std::string Commands::await_watchers(const Message& command) {
  const int plies = static_cast<int>(amount(command, "plies"));
  command.require(audience_ && plies <= plies_, "nobody watches that far");
  loop().run_until("every watcher to get every move",
                   [&] { return audience_->all_have(plies) && target_.unanswered == 0; });
  const Audience::Counts& counts = audience_->counts();
  return fields("movesHeard", counts.moves_heard, "chatsSent", counts.chats_sent, "chatsHeard",
                counts.chats_heard, "replaced", counts.replaced, "spreadsUs", audience_->spreads());
}

// Every other one shows the first page of boards, and the rest any page.
std::string Commands::add_followers(const Message& command) {
  const std::int64_t page_size = amount(command, "boardsAPage");
  loop().run_many("followers to join", amount(command, "count"), [&](const Action& following) {
    Client& guest = guests_.emplace_back(target_, guests_.size());
    guest.on_event = [this](const Message& event) {
      const bool is_board = event.text("type") == "tournament.board";
      ++(is_board ? boards_heard_ : changes_heard_);
      if (is_board && event.text("result") != "*") ++ends_heard_;
    };
    const std::int64_t page = guests_.size() % 2 == 0 ? 0 : loop().random_below(amount(command, "pages"));
    std::vector<std::int64_t> boards(page_size);
    std::iota(boards.begin(), boards.end(), page * page_size + 1);
    const std::string asked =
        R"("tournament_id":")" + std::string(command.text("tournament")) + "\"," + fields("boards", boards);
    guest.enter([&guest, asked, following] {
      guest.ask("tournament.follow", asked, [following](const Message&) { following(); });
    });
  });
  return {};
}

std::string Commands::await_followers(const Message& command) {
  loop().run_until("every follower to see their boards end",
                   [&] { return ends_heard_ == amount(command, "ends"); });
  return fields("boardsHeard", boards_heard_, "changesHeard", changes_heard_);
}

// The watched tables are spread over all, and so over the lengths of their first battles.
std::string Commands::populate_site(const Message& command) {
  const std::int64_t watchers = amount(command, "watchers");
  const std::int64_t each = amount(command, "watchersABattle");
  command.require(!tables_.empty() && each > 0 && amount(command, "visitors") > 0,
                  "a site has battles, watchers and visitors");
  const Us quiet_us = amount(command, "pingMs") * 1000;
  std::int64_t added = 0;
  loop().run_many("watchers to join", watchers, [&](const Action& watching) {
    const std::int64_t first_of_group = added++ / each * each;
    Table& table = tables_[first_of_group * std::ssize(tables_) / watchers];
    site_.add_watcher(table, amount(command, "roomPingMs") * 1000, watching);
  });
  loop().run_many("visitors to see the lobby", amount(command, "visitors"),
                  [&](const Action& following) { site_.add_visitor(quiet_us, following); });
  loop().run_many("guests to log in", amount(command, "idlers"),
                  [&](const Action& entered) { site_.add_idler(quiet_us, entered); });
  return {};
}

std::string Commands::stir_site(const Message& command) {
  command.require(amount(command, "arrivalMs") > 0 && amount(command, "tableMs") > 0, "that is too often");
  site_.stir(amount(command, "arrivalMs") * 1000, amount(command, "tableMs") * 1000,
             amount(command, "waitMs") * 1000);
  return {};
}

std::string Commands::take_traffic() {
  return fields("sent", std::exchange(target_.sent, {}), "heard", std::exchange(target_.heard, {}));
}

std::string Commands::await_returns() {
  loop().run_until("the dropped to be back", [&] { return target_.resumed == target_.dropped; });
  return fields("dropped", target_.dropped, "resent", target_.resent, "lastBackAtUs",
                target_.last_resumed_at);
}

std::string Commands::list_games(const Message& command) const {
  std::string games = R"("games":[)";
  for (int seed = 0; seed < amount(command, "count"); ++seed) {
    games.append(seed == 0 ? "[" : ",[").append(Script(seed, plies_).moves(plies_)).append("]");
  }
  return games + ']';
}

}  // namespace qiguan::load
