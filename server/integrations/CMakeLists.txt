qiguan_library(qiguan_integrations
  SOURCES mail.cpp mail_message.cpp qq.cpp qq_reply.cpp transfer.cpp
  USES qiguan_base
  HIDES qiguan_text nlohmann_json::nlohmann_json PkgConfig::curl PkgConfig::sodium)
