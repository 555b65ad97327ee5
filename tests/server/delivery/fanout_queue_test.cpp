#include "server/delivery/fanout_queue.hpp"

#include <catch2/catch.hpp>

#include "tests/server/support/recording_connection.hpp"

#include <list>
#include <random>
#include <vector>

namespace qiguan::delivery {
namespace {

struct Listener final : testing::RecordingConnection {
  std::string user_id;
  FanoutQueue::Place place;
  Detail detail = Detail::full;
  std::vector<std::string> due;
};

}  // namespace

TEST_CASE("each member of a crowd gets the frames of its stay that are meant for it, once and in order") {
  const unsigned seed = GENERATE(range(0U, 20U));
  CAPTURE(seed);
  std::mt19937 random(seed);
  FanoutQueue crowd;
  std::list<Listener> members;
  const auto anyone = [&] { return std::next(members.begin(), static_cast<int>(random() % members.size())); };

  for (int step = 0; step < 300; ++step) {
    const auto choice = members.empty() ? 0 : random() % 8;
    if (choice < 2) {
      Listener& newcomer = members.emplace_back();
      newcomer.user_id = std::to_string(step);
      newcomer.place = crowd.add(newcomer, newcomer.user_id);
    } else if (choice == 2) {
      const auto leaver = anyone();
      crowd.remove(leaver->place);
      REQUIRE(leaver->heard == leaver->due);
      members.erase(leaver);
    } else if (choice == 3) {
      crowd.serve_next(random() % 4);
    } else if (choice == 6) {
      Listener& chooser = *anyone();
      chooser.detail = random() % 2 == 0 ? Detail::lean : Detail::full;
      crowd.set_detail(chooser.place, chooser.detail);
    } else if (choice == 7) {
      const auto form = [&](Detail detail) {
        const std::string text = std::to_string(step) + (detail == Detail::lean ? " lean" : " full");
        bool is_wanted = false;
        for (Listener& member : members) {
          if (member.detail != detail) continue;
          member.due.push_back(text);
          is_wanted = true;
        }
        REQUIRE(crowd.anyone_wants(detail) == is_wanted);
        return is_wanted ? std::make_shared<const std::string>(text) : nullptr;
      };
      crowd.send(form(Detail::full), nullptr, form(Detail::lean));
    } else {
      const std::string text = std::to_string(step);
      const FanoutQueue::Filter gets_it = [left_out = anyone()->user_id](const auto& id) {
        return id != left_out;
      };
      crowd.send(std::make_shared<const std::string>(text), choice == 4 ? gets_it : nullptr);
      for (Listener& member : members) {
        if (choice != 4 || gets_it(member.user_id)) member.due.push_back(text);
      }
    }
  }
  crowd.serve_next(members.size());
  CHECK_FALSE(crowd.is_owed_frames());
  for (const Listener& member : members) REQUIRE(member.heard == member.due);
}

}  // namespace qiguan::delivery
