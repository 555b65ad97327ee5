qiguan_library(qiguan_accounts
  SOURCES accounts.cpp
  USES qiguan_store
  HIDES qiguan_text nlohmann_json::nlohmann_json PkgConfig::sodium)
