#pragma once

#include <string>
#include <vector>

#include "server/base/random.hpp"
#include "server/cluster/recovery_audit.hpp"
#include "server/features/accounts/account_table.hpp"
#include "server/features/ratings/settlement.hpp"

#include "tests/server/support/faulty_store.hpp"
#include "tests/server/support/scratch_stores.hpp"
#include "tests/server/support/table.hpp"

namespace qiguan::testing {

// Rooms and their archive, started on whatever the stores hold. Destroying it is a crash. Everyone is online.
class ScratchNode final : private rooms::Listener {
 public:
  explicit ScratchNode(ScratchStores& stores)
      : stores_(stores),
        link(stores.loop, *stores.live),
        database(stores.loop, stores.clock, stores.opener()),
        bus(link, random_word(8)),
        membership(stores.loop, stores.clock, link, bus, 3 * kSecondMs),
        archiver(stores.loop, stores.clock, database, link),
        rooms(stores.loop, stores.clock, link, bus, membership,
              {.policy = {.countdown_ms = 0, .limits_changes = false},
               .max_rooms = 10,
               .is_here = [](const std::string&) { return true; },
               .is_watched_here = [](const std::string&) { return false; }}),
        adopter(stores.loop, link, archiver, membership, rooms.owned()),
        recovery_audit(stores.loop, stores.clock, link, database, archiver, membership, rooms, adopter) {
    stores.wait(database.write([](store::Sql& sql) {
      accounts::add_guests(sql, std::vector<accounts::NewGuest>{{guest("ann")}, {guest("bob")}});
    }));
    archiver.on_settled([](store::Sql& sql, auto& ended) { ratings::settle(sql, ended, false); });
    rooms.listen_on_owner(archiver);
    rooms.listen_on_owner(*this);
    stores.wait(membership.join());
    stores.wait(recovery_audit.start());
  }
  ScratchNode(const ScratchNode&) = delete;
  ScratchNode& operator=(const ScratchNode&) = delete;
  ~ScratchNode() override {
    link.down = true;
    try {
      settle();  // the loop lives on, and must hold nothing of this node
    } catch (const std::exception&) {
      std::terminate();
    }
  }

  void start_battle(const std::string& room_id, Terms terms = terms_of()) {
    stores_.wait(rooms.open(room_id, std::move(terms), rooms::Join{guest("ann"), 0}));
    run(room_id, "bob", rooms::Join{guest("bob")});
    for (const char* user_id : {"ann", "bob"}) run(room_id, user_id, rooms::SetReady{true});
    run(room_id, "", rooms::CatchUp{});
  }

  // Not through SharedRooms, which would wait for a clock that only the test moves.
  rooms::Room run(const std::string& room_id, const std::string& user_id, rooms::Action action) {
    return *stores_.wait(rooms.owned().submit(room_id, {user_id, std::move(action)}));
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
      settle();
    }
  }

 private:
  void settle() {
    for (int round = 0; round < 6; ++round) {
      stores_.wait(stores_.live->seat_of("nobody"));
      stores_.wait(database.write([](store::Sql&) {}));
      stores_.wait(database.read([](store::Sql&) {}));
    }
  }

  void on_event(const rooms::Room& room, const rooms::Event&) override { published_seqs.push_back(room.seq); }

  ScratchStores& stores_;

 public:
  FaultyStore link;
  store::Database database;
  cluster::Bus bus;
  cluster::Membership membership;
  archive::Archiver archiver;
  cluster::SharedRooms rooms;
  cluster::RoomAdopter adopter;
  cluster::RecoveryAudit recovery_audit;
  std::vector<std::int64_t> published_seqs;
};

}  // namespace qiguan::testing
