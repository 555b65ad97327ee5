qiguan_library(qiguan_accounts
  SOURCES directory.cpp emails.cpp logins.cpp mail_codes.cpp names.cpp password_queue.cpp passwords.cpp profiles.cpp
          qq_login.cpp secrets.cpp throttle.cpp
  USES qiguan_outside qiguan_store qiguan_words
  HIDES qiguan_text nlohmann_json::nlohmann_json PkgConfig::sodium)
