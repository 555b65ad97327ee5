add_library(sqlite_trace MODULE sqlite_trace.cpp)
target_link_libraries(sqlite_trace PRIVATE PkgConfig::sqlite3)
qiguan_configure_target(sqlite_trace)
