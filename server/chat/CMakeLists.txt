qiguan_library(qiguan_chat
  SOURCES chat.cpp message.cpp
  USES qiguan_rooms qiguan_store qiguan_words
  HIDES nlohmann_json::nlohmann_json)
