add_library(qiguan_counters MODULE counters.cpp)
target_link_libraries(qiguan_counters PRIVATE ${CMAKE_DL_LIBS})
qiguan_configure_target(qiguan_counters)
set_target_properties(qiguan_counters PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
