qiguan_library(qiguan_rooms
  SOURCES apply.cpp arbitration.cpp battle.cpp change_budget.cpp clocks.cpp codec.cpp copyable_game.cpp
          deadlines.cpp decide.cpp downtime_ledger.cpp invariants.cpp listing.cpp offers.cpp order.cpp origin.cpp
          play.cpp room.cpp rooms.cpp runner.cpp table.cpp
  USES qiguan_base qiguan_store qiguan_catalog
  HIDES nlohmann_json::nlohmann_json)
