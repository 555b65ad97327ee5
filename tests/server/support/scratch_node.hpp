#pragma once

#include <string>
#include <vector>

#include "server/archive/recovery.hpp"
#include "server/store/account_table.hpp"
#include "server/store/counter_table.hpp"
#include "tests/server/support/faulty_store.hpp"
#include "tests/server/support/scratch_stores.hpp"
#include "tests/server/support/table.hpp"

namespace qiguan::testing {

// Rooms and their archive, started on whatever the stores hold. Destroying it is a crash. Everyone is online.
class ScratchNode final : private rooms::Observer {
 public:
  explicit ScratchNode(ScratchStores& stores)
      : stores_(stores),
        number_(stores.wait(stores.database->write([](store::Sql& sql) {
          add_guests(sql, std::vector<store::NewGuest>{{guest("ann")}, {guest("bob")}});
          return reserve_numbers(sql, store::Counter::nodes, 1);
        }))),
        link(stores.loop, *stores.live),
        database(stores.loop, stores.clock, stores.opener()),
        archiver(stores.loop, stores.clock, database, link),
        rooms(stores.loop, stores.clock, link,
              {.policy = {.countdown_ms = 0},
               .node = number_,
               .max_rooms = 10,
               .is_online = [](const std::string&) { return true; },
               .on_superseded = [this] { superseded = true; }}) {
    rooms.add_observer(archiver);
    rooms.add_observer(*this);
    stores.wait(link.mark_alive(number_, stores.clock.now_ms()));
    stores.wait(
        rooms.start(stores.wait(recover_rooms(link, database, archiver, number_, stores.clock.now_ms()))));
  }
  ScratchNode(const ScratchNode&) = delete;
  ScratchNode& operator=(const ScratchNode&) = delete;
  ~ScratchNode() override = default;

  void start_battle(const std::string& room_id, Terms terms = terms_of()) {
    stores_.wait(rooms.open(room_id, std::move(terms), rooms::Join{guest("ann"), 0}));
    run(room_id, "bob", rooms::Join{guest("bob")});
    for (const char* user_id : {"ann", "bob"}) run(room_id, user_id, rooms::SetReady{true});
    run(room_id, "", rooms::CatchUp{});
  }

  rooms::Room run(const std::string& room_id, const std::string& user_id, rooms::Action action) {
    return *stores_.wait(rooms.submit(room_id, {user_id, std::move(action)}));
  }

  rooms::Room play(const std::string& room_id, const std::vector<std::string>& moves) {
    rooms::Room room = look(room_id);
    for (const std::string& move : moves) {
      room = run(room_id, room.battle->players[room.battle->turn()].id,
                 rooms::Move{room.battle->plies.size(), move});
    }
    return room;
  }

  rooms::Room look(const std::string& room_id) { return *stores_.wait(rooms.look(room_id)); }

  // Lets time pass in steps, and after each lets all that it set off come to an end.
  void pass(Ms duration_ms) {
    for (Ms step = 0; duration_ms > 0; duration_ms -= step) {
      step = std::min(duration_ms, kSecondMs / 2);
      stores_.clock.advance(step);
      for (int round = 0; round < 4; ++round) {
        stores_.wait(stores_.live->seat_of("nobody"));
        stores_.wait(database.write([](store::Sql&) {}));
        stores_.wait(database.read([](store::Sql&) {}));
      }
    }
  }

 private:
  void on_event(const rooms::Room& room, const rooms::Event&) override { published_seqs.push_back(room.seq); }

  ScratchStores& stores_;
  std::int64_t number_;

 public:
  FaultyStore link;
  store::Database database;
  archive::Archiver archiver;
  rooms::Rooms rooms;
  std::vector<std::int64_t> published_seqs;
  bool superseded = false;
};

}  // namespace qiguan::testing
