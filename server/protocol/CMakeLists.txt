qiguan_library(qiguan_protocol
  SOURCES battle_requests.cpp broadcaster.cpp client_files.cpp fields.cpp game_fields.cpp json_writer.cpp
          position_requests.cpp replay_requests.cpp room_requests.cpp routes.cpp session.cpp shapes.cpp
          user_requests.cpp watch_requests.cpp website.cpp
  USES qiguan_accounts qiguan_archive qiguan_chat qiguan_lobby qiguan_net qiguan_rooms nlohmann_json::nlohmann_json
  HIDES qiguan_text qiguan_web_client)
target_compile_definitions(qiguan_protocol PUBLIC QIGUAN_VERSION="${PROJECT_VERSION}")
