# A project of its own, because everything must be compiled with the sanitizers. tests/fuzz/run builds it.
cmake_minimum_required(VERSION 3.22)
project(qiguan_fuzz VERSION 0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link,address,undefined
                    -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)

cmake_path(SET PROJECT_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
include(${PROJECT_SOURCE_DIR}/cmake/targets.cmake)
add_subdirectory(${PROJECT_SOURCE_DIR}/common common EXCLUDE_FROM_ALL)

add_executable(qiguan_fuzz targets.cpp)
target_link_libraries(qiguan_fuzz PRIVATE qiguan_records qiguan_xiangqi qiguan_gomoku)
qiguan_configure_target(qiguan_fuzz)

# Optimising the server's coroutines would make the build far longer. Tracing comparisons takes a third of a run.
add_compile_options(-O0 -fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth)
add_subdirectory(${PROJECT_SOURCE_DIR}/server server EXCLUDE_FROM_ALL)

add_executable(qiguan_fuzz_requests requests.cpp script_mutator.cpp ../server/support/scratch_stores.cpp)
target_link_libraries(qiguan_fuzz_requests PRIVATE qiguan_app PkgConfig::sodium)
qiguan_configure_target(qiguan_fuzz_requests)
target_compile_options(qiguan_fuzz_requests PRIVATE -O1 -fno-sanitize=fuzzer-no-link)
