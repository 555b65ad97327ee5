qiguan_library(qiguan_cluster
  SOURCES attendance.cpp bus.cpp exile.cpp forwarder.cpp locks.cpp membership.cpp mirrors.cpp owned_rooms.cpp roster.cpp
          seat_index.cpp shared_rooms.cpp steward.cpp
  USES qiguan_archive qiguan_rooms qiguan_store nlohmann_json::nlohmann_json)
