# A folder compiles as one unit: parsing Asio, nlohmann/json or Catch2 is most of the cost of a file, for the
# compiler and for clang-tidy alike. So names in unnamed namespaces must differ within a folder.
option(QIGUAN_UNITY_BUILD "Compile each folder as one translation unit" ON)

function(qiguan_configure_target target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                         $<$<BOOL:${QIGUAN_WARNINGS_AS_ERRORS}>:-Werror>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${QIGUAN_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# qiguan_library(name SOURCES files... [USES public dependencies...] [HIDES private dependencies...])
function(qiguan_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;USES;HIDES")
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_HIDES})
  qiguan_configure_target(${name})
endfunction()

# qiguan_test(name SOURCES files... USES dependencies...): a Catch2 program that CTest runs.
function(qiguan_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;USES")
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE qiguan_test_main ${ARG_USES})
  qiguan_configure_target(${name})
  # Optimising Catch2's macros takes far longer than running them.
  target_compile_options(${name} PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()
