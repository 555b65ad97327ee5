find_package(Catch2 2 REQUIRED)

qiguan_library(qiguan_test_main SOURCES support/reference.cpp USES Catch2::Catch2WithMain)
target_compile_options(qiguan_test_main PRIVATE -O0)
target_compile_definitions(qiguan_test_main PRIVATE
                           QIGUAN_DEFAULT_REFERENCE="${PROJECT_SOURCE_DIR}/../shared/reference")

add_test(NAME layering
         COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/layering
                 -DGENERATOR=${CMAKE_GENERATOR} -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/layering_test.cmake)

add_subdirectory(common)
add_subdirectory(bench)
if(QIGUAN_BUILD_SERVER)
  add_subdirectory(server)
  add_subdirectory(sim)
endif()
