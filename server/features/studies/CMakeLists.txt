qiguan_library(qiguan_studies
  SOURCES attendance.cpp edit.cpp edit_routes.cpp routes.cpp shapes.cpp sources.cpp studies.cpp study_chat.cpp
          study_table.cpp tree.cpp
  USES qiguan_record_library qiguan_chat
  HIDES nlohmann_json::nlohmann_json)
