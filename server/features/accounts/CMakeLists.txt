qiguan_library(qiguan_accounts
  SOURCES account_fields.cpp account_routes.cpp account_sync.cpp account_table.cpp api_token.cpp
          auth_routes.cpp code_table.cpp
          directory.cpp email_wait_table.cpp emails.cpp login_cookie.cpp login_flow.cpp logins.cpp mail_codes.cpp
          module.cpp names.cpp password_queue.cpp passwords.cpp profiles.cpp qq_login.cpp secrets.cpp throttle.cpp user_table.cpp
  USES qiguan_rpc qiguan_integrations qiguan_words
  HIDES qiguan_text PkgConfig::sodium)
