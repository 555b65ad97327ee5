# A program that uses qiguan::common: an installed one, or with -DQIGUAN_REPOSITORY=URL one that is fetched.
cmake_minimum_required(VERSION 3.22)
project(referee LANGUAGES CXX)

if(QIGUAN_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(qiguan GIT_REPOSITORY ${QIGUAN_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(qiguan)
else()
  find_package(qiguan REQUIRED)
endif()

add_executable(referee referee.cpp)
target_link_libraries(referee PRIVATE qiguan::common)
