qiguan_library(qiguan_moderation
  SOURCES audit_log.cpp moderation.cpp moderation_table.cpp report_routes.cpp reports.cpp room_control.cpp shapes.cpp
          site_routes.cpp user_routes.cpp
  USES qiguan_chat
  HIDES qiguan_text)
