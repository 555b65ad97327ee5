qiguan_library(qiguan_cluster
  SOURCES bus.cpp capabilities.cpp forwarder.cpp isolation_detector.cpp locks.cpp membership.cpp mirrors.cpp
          owned_rooms.cpp peers.cpp recovery_audit.cpp recovery_job.cpp remote_presence.cpp room_adopter.cpp roster.cpp
          seat_index.cpp shared_rooms.cpp
  USES qiguan_archive qiguan_rooms qiguan_store nlohmann_json::nlohmann_json)
