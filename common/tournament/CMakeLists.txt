find_path(LEMON_INCLUDE_DIR lemon/matching.h REQUIRED)

qiguan_library(qiguan_tournament
  SOURCES crosstable.cpp history.cpp matching.cpp round_robin.cpp seating.cpp standings.cpp swiss.cpp teams.cpp)
target_include_directories(qiguan_tournament SYSTEM PRIVATE ${LEMON_INCLUDE_DIR})
# Headers only, so that users of qiguan::common have nothing more to link.
target_compile_definitions(qiguan_tournament PRIVATE LEMON_ONLY_TEMPLATES)
