// Released nodes run beside new ones in an upgrade. So these lists may grow, but nothing in them may change.
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include <catch2/catch.hpp>

#include "server/base/packing.hpp"
#include "server/cluster/bus.hpp"
#include "server/cluster/forwarder_messages.hpp"
#include "server/features/chat/message.hpp"
#include "server/rooms/events.hpp"

namespace qiguan::cluster {
namespace {

constexpr const char* kCommandNames =
    "Join SeatPair Leave SetReady Kick Move Resign MakeOffer Answer Mute KickWatcher SetGuestRights Abort "
    "SetOnline UpdateUser Expire EndPause CatchUp AddBot SetPaused AddTime Adjudicate";
constexpr const char* kEventNames =
    "Seated UserChanged Unseated Readied PresenceChanged Started Moved Offered OfferClosed Undone FlagFell "
    "Ended ResultShown MuteChanged WatcherKicked GuestRightsChanged Resumed Closed PauseChanged TimeAdded";
constexpr const char* kTopics =
    "AccountChanged Answered ForChannel ForEveryone ForOnlookers ForUser Forwarded News Nudge Paired "
    "QuickJoinWaits "
    "Reconnected RulesChanged Said SaidInStudy SeatTaken WatchersChanged WishMade WishWithdrawn";

template <class Variant>
std::string wire_names_of() {
  std::vector<std::string_view> names;
  boost::mp11::mp_for_each<Variant>([&]<class Held>(const Held&) { names.push_back(Held::kWireName); });
  return fmt::to_string(fmt::join(names, " "));
}

// Most messages are private to one source file.
std::multiset<std::string> wire_names_in_sources() {
  constexpr std::string_view kMarker = "kWireName = \"";
  std::multiset<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(QIGUAN_SERVER_SOURCES)) {
    if (!entry.is_regular_file()) continue;
    std::ifstream file(entry.path());
    for (std::string text; std::getline(file, text);) {
      const std::size_t found = text.find(kMarker);
      if (found == std::string::npos) continue;
      text.erase(0, found + kMarker.size());
      names.insert(text.substr(0, text.find('"')));
    }
  }
  return names;
}

template <class Enum>
bool count_from_zero(std::initializer_list<Enum> values) {
  int expected = 0;
  return std::ranges::all_of(values,
                             [&](Enum value) { return packing::pack(value) == std::to_string(expected++); });
}

}  // namespace

TEST_CASE("commands, events, topics and channels keep their names") {
  CHECK(wire_names_of<rooms::Action>() == kCommandNames);
  CHECK(wire_names_of<rooms::Event>() == kEventNames);

  std::istringstream words(fmt::format("{} {} {}", kCommandNames, kEventNames, kTopics));
  std::multiset<std::string> pinned;
  for (std::string name; words >> name;) pinned.insert(name);
  CHECK(wire_names_in_sources() == pinned);

  CHECK(std::string(kBroadcastChannel) == "hall");
  CHECK(store::node_channel("n") == "node:n");
  CHECK(store::room_channel("r") == "room:r");
}

TEST_CASE("enums that travel keep their numbers") {
  using Via = rooms::Join::Via;
  CHECK(count_from_zero({Via::room_id, Via::quick_join, Via::queue}));
  using When = rooms::Leave::When;
  CHECK(count_from_zero({When::always, When::outside_battle, When::lingering}));
  CHECK(count_from_zero({rooms::OfferKind::undo, rooms::OfferKind::draw}));
  CHECK(count_from_zero(
      {rooms::Origin::casual, rooms::Origin::match, rooms::Origin::arranged, rooms::Origin::tournament}));
  using Closing = rooms::OfferClosed::How;
  CHECK(count_from_zero({Closing::accepted, Closing::declined, Closing::expired}));
  using Why = rooms::Closed::Why;
  CHECK(count_from_zero({Why::idle, Why::empty, Why::admin}));
  using How = Answered::How;
  CHECK(count_from_zero({How::done, How::refused, How::not_taken, How::unknown}));
  CHECK(count_from_zero({chat::Channel::players, chat::Channel::watchers}));
  CHECK(count_from_zero({Code::bad_request, Code::unauthenticated, Code::rate_limited, Code::not_found,
                         Code::forbidden, Code::muted, Code::expired, Code::conflict, Code::room_full,
                         Code::wrong_state, Code::stale_ply, Code::not_your_turn, Code::illegal_move,
                         Code::unavailable}));
  using game::Result;
  CHECK(count_from_zero({Result::ongoing, Result::first_wins, Result::second_wins, Result::draw}));
  using game::Reason;
  CHECK(count_from_zero({Reason::none, Reason::checkmate, Reason::stalemate, Reason::perpetual_check,
                         Reason::perpetual_chase, Reason::repetition, Reason::no_capture_limit,
                         Reason::insufficient_material, Reason::five_in_a_row, Reason::board_full,
                         Reason::resignation, Reason::agreement, Reason::timeout, Reason::abandoned,
                         Reason::aborted, Reason::both_passed, Reason::forfeit, Reason::adjudication}));
}

}  // namespace qiguan::cluster
