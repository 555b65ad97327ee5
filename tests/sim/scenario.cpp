#include "tests/sim/scenario.hpp"

#include <fmt/core.h>

#include "server/features/accounts/account_table.hpp"
#include "server/features/accounts/secrets.hpp"
#include "tests/sim/arbiter.hpp"
#include "tests/sim/player.hpp"

namespace qiguan::sim {
namespace {

constexpr int kMachines = 3;
constexpr int kPlayers = 6;
constexpr int kWatchers = 2;
constexpr Ms kStormMs = 20 * kSecondMs;
constexpr Ms kLongestFaultMs = 7 * kSecondMs;

// Only when the live store loses data and a node fails too may an acknowledged move be lost.
enum class Storm : std::uint8_t { nodes_fail, data_is_lost, both };

class Scenario {
 public:
  Scenario(std::uint64_t seed, Bug bug, bool traces)
      : world_(seed, traces),
        storm_(seed % 4 < 2    ? Storm::nodes_fail
               : seed % 4 == 2 ? Storm::data_is_lost
                               : Storm::both),
        stores_(world_),
        referee_(world_, stores_, {storm_ != Storm::nodes_fail, storm_ == Storm::both}) {
    settings_.rpc.limits_enabled = false;
    settings_.lease_ms = world_.one_in(2) ? 3000 : 1500;
    settings_.rooms = {.countdown_ms = 200,
                       .grace_ms = 4000,
                       .empty_ms = 1000,
                       .offer_cooldown_ms = 0,
                       .limits_changes = false};
    for (int number = 0; number < kMachines; ++number) {
      machines_.emplace_back(world_, stores_, settings_, bug, fmt::format("machine {}", number)).on_stopped =
          [this](const std::string& node, bool stopped) { referee_.note_stopped(node, stopped); };
    }
    for (int number = 0; number < kPlayers + kWatchers; ++number) add_user(number);
    if (seed % 3 == 0) add_arbiter();
  }

  Report run() {
    world_.run_for(2 * kSecondMs);
    stores_.save_copy();
    world_.rough = true;
    for (const Ms until = world_.now() + kStormMs; world_.now() < until && world_.failure().empty();
         ++report_.faults) {
      cause_fault();
      world_.run_for(world_.between(0, world_.one_in(3) ? 100 : 4 * kSecondMs));
    }
    world_.rough = false;
    if (arbiter_) arbiter_->go_home();
    world_.run_for(kLongestFaultMs);

    set_mood(Player::Mood::resting);
    world_.run_for(4 * settings_.lease_ms + 3 * kSecondMs);
    check_agreement();

    set_mood(Player::Mood::gone);
    world_.run_for(2 * settings_.rooms.grace_ms + 2 * settings_.lease_ms + 3 * kSecondMs);
    check_end();
    report_.failure = world_.failure();
    report_.digest = world_.digest();
    report_.moves = referee_.acknowledged_moves();
    report_.takeovers = referee_.takeovers();
    report_.boards = referee_.boards_settled();
    return report_;
  }

 private:
  // Gives its token.
  std::string add_account(const std::string& id) {
    std::string token = id + ".token";
    const accounts::NewGuest user{{id, id, "builtin:0"},
                                  {id, accounts::quick_hash(token), 1'900'000'000'000}};
    accounts::add_guests(stores_.database(), std::array{user});
    accounts::save_user(stores_.database(), {id, id, "builtin:0", false});
    return token;
  }

  void add_arbiter() {
    std::vector<std::string> player_ids(kPlayers);
    for (int number = 0; number < kPlayers; ++number) player_ids[number] = fmt::format("u{}", number);
    arbiter_.emplace(world_, referee_, machines_, add_account("arbiter"), std::move(player_ids));
  }

  void add_user(int number) {
    const std::string id = fmt::format("u{}", number);
    const std::string token = add_account(id);
    for (int tabs = number == 0 ? 2 : 1; tabs > 0; --tabs)
      players_.emplace_back(world_, referee_, machines_, id, token, number >= kPlayers);
  }

  void cause_fault() {
    const Ms duration_ms = world_.between(1, world_.one_in(2) ? kSecondMs : kLongestFaultMs);
    const bool on_node = storm_ == Storm::nodes_fail || (storm_ == Storm::both && world_.one_in(2));
    Machine& machine = world_.pick(machines_);
    const std::int64_t kind = world_.between(0, on_node ? 9 : 7);
    world_.trace("fault", fmt::format("{} {} for {} ms", on_node ? "node" : "data", kind, duration_ms));
    if (kind == 0) return stores_.stop_database(duration_ms);
    if (kind == 1) return stores_.stop_live_store(duration_ms);
    if (kind == 2) return stores_.restart_live_store(duration_ms);
    if (!on_node) {
      if (kind == 3) return stores_.save_copy();
      if (storm_ == Storm::both && has_unaware_outcast()) referee_.note_forgotten_expulsion();
      return kind < 6 ? stores_.wipe_live_store() : stores_.restart_from_copy(duration_ms);
    }
    if (kind == 3) return machine.terminate();
    if (kind == 4) return machine.cut_off(duration_ms);
    if (kind < 7) return machine.pause(kind == 5 ? duration_ms : kLongestFaultMs);
    if (kind < 9) return machine.crash();
    if (machine.node()) stores_.expel(machine.node()->name());
  }

  bool has_unaware_outcast() const {
    return std::ranges::any_of(machines_, [this](const Machine& machine) {
      return machine.node() &&
             stores_.live()->run("SELECT 1 FROM nodes WHERE node = ?", {machine.node()->name()}).empty();
    });
  }

  void set_mood(Player::Mood mood) {
    for (Player& player : players_) player.set_mood(mood);
  }

  void check_agreement() {
    std::map<std::string, rooms::Room> rooms;
    std::set<std::string> seated;
    for (const Machine& machine : machines_) {
      world_.require(machine.node() != nullptr, [] { return "a node has not come back"; });
      if (!machine.node()) return;
      machine.node()->rooms().owned().for_each([&](const rooms::Room& room) {
        world_.require(rooms.emplace(room.id, room).second, [&] { return "two nodes run room " + room.id; });
        for (const auto& seat : room.seats)
          world_.require(!seat || seated.insert(seat->user.id).second,
                         [&] { return seat->user.id + " has two seats"; });
      });
    }
    for (Player& player : players_) player.check_view(rooms);
  }

  void check_end() {
    if (!world_.failure().empty()) return;
    referee_.check_archive();
    referee_.check_settlements();
    referee_.check_tournaments();
    referee_.check_nothing_is_left();
    for (const Machine& machine : machines_) {
      cluster::SharedRooms& rooms = machine.node()->rooms();
      world_.require(rooms.owned().size() + rooms.mirror_count() == 0,
                     [] { return "a node still holds a room"; });
    }
  }

  World world_;
  Storm storm_;
  Stores stores_;
  Referee referee_;
  app::Settings settings_;
  std::deque<Machine> machines_;
  std::deque<Player> players_;
  std::optional<Arbiter> arbiter_;
  Report report_;
};

}  // namespace

Report run_scenario(std::uint64_t seed, Bug bug, bool traces) {
  return Scenario(seed, bug, traces).run();
}

}  // namespace qiguan::sim
