qiguan_library(qiguan_moderation
  SOURCES audit_log.cpp audit_table.cpp mention_table.cpp moderation.cpp report_routes.cpp report_table.cpp reports.cpp
          room_control.cpp sanction_table.cpp shapes.cpp site_routes.cpp user_routes.cpp
  USES qiguan_chat
  HIDES qiguan_ratings qiguan_text)
