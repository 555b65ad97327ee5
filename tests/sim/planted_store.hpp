#pragma once

#include "tests/server/support/faulty_store.hpp"
#include "tests/sim/machine.hpp"

namespace qiguan::sim {

class PlantedStore final : public testing::FaultyStore {
 public:
  PlantedStore(Loop& loop, store::LiveStore& real, Bug bug)
      : FaultyStore(loop, real), own_loop_(loop), bug_(bug) {
    shared = true;
  }

  void write(const store::RoomWrite& write, std::function<void(store::WriteResult)> done) override {
    using store::WriteResult;
    const bool is_move = std::holds_alternative<store::LogEntry>(write.change);
    if (bug_ == Bug::early_ack && is_move) {
      FaultyStore::write(write, [](WriteResult) {});
      return post(own_loop_, [done] { done(WriteResult::stored); });
    }
    FaultyStore::write(write, [this, done](WriteResult result) {
      done(bug_ == Bug::no_fencing && result == WriteResult::fenced ? WriteResult::stored : result);
    });
  }

 private:
  Loop& own_loop_;
  Bug bug_;
};

}  // namespace qiguan::sim
