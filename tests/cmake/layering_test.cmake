# Builds a small project, top -> middle -> hidden and base, in which each case adds one include or link.
# Run with -DSOURCE=the repository, -DWORK=a scratch folder and -DGENERATOR=CMake's generator.

function(write_folder name links)
  file(WRITE ${WORK}/src/${name}/CMakeLists.txt "qiguan_library(${name} SOURCES ${name}.cpp ${links})")
  file(WRITE ${WORK}/src/${name}/${name}.hpp "#pragma once\n")
  file(WRITE ${WORK}/src/${name}/${name}.cpp "#include <cstddef>\n#include \"src/${name}/${name}.hpp\"\n")
endfunction()

function(write_project)
  write_folder(base "")
  write_folder(hidden "")
  write_folder(middle "USES base HIDES hidden")
  write_folder(top "USES middle")
endfunction()

# The build must pass if `expected` is empty, and else fail with that in its output.
function(expect expected)
  execute_process(COMMAND ${CMAKE_COMMAND} -S ${WORK} -B ${WORK}/build -G ${GENERATOR}
                  RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT failed)
    execute_process(COMMAND ${CMAKE_COMMAND} --build ${WORK}/build --target top --clean-first
                    RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
  endif()
  string(FIND "${output}" "${expected}" found)
  if(expected STREQUAL "" AND failed)
    message(FATAL_ERROR "The build should have passed:\n${output}")
  elseif(NOT expected STREQUAL "" AND (NOT failed OR found EQUAL -1))
    message(FATAL_ERROR "The build should have failed with \"${expected}\":\n${output}")
  endif()
  write_project()
endfunction()

file(REMOVE_RECURSE ${WORK})
file(WRITE ${WORK}/CMakeLists.txt "cmake_minimum_required(VERSION 3.22)
project(layers LANGUAGES CXX)
include(\"${SOURCE}/cmake/targets.cmake\")
include(\"${SOURCE}/cmake/layering.cmake\")
add_subdirectory(src)
qiguan_check_layering(src)")
file(WRITE ${WORK}/src/CMakeLists.txt "foreach(folder base hidden middle top)
  add_subdirectory(\${folder})
endforeach()")
write_project()

file(APPEND ${WORK}/src/top/top.cpp "#include \"src/base/base.hpp\"\n#include \"src/middle/middle.hpp\"\n")
file(APPEND ${WORK}/src/middle/middle.cpp "#include \"src/hidden/hidden.hpp\"\n")
expect("")

file(APPEND ${WORK}/src/base/base.hpp "#include \"src/top/top.hpp\"\n")
expect("src/base/base.hpp includes src/top/top.hpp, but src/base may use only src/base.")

file(APPEND ${WORK}/src/middle/middle.cpp "#include \"../top/top.hpp\"\n")
expect("src/middle/middle.cpp includes src/top/top.hpp")

file(APPEND ${WORK}/src/top/top.cpp "#include <src/hidden/hidden.hpp>\n")
expect("src/top/top.cpp includes src/hidden/hidden.hpp")

write_folder(hidden "HIDES top")
expect("hidden depends on itself")
