# qiguan::common, for other projects: all of common/ as one archive, with the headers that public_headers.txt lists
# as <qiguan/common/...>. Included, this file gives that target; run with -P, it copies the headers.

set(header_list ${CMAKE_CURRENT_LIST_DIR}/public_headers.txt)
file(STRINGS ${header_list} listed REGEX "^common/")
list(TRANSFORM listed REPLACE " = .*" "" OUTPUT_VARIABLE public_paths)
list(TRANSFORM listed REPLACE ".* = " "" OUTPUT_VARIABLE headers)

if(CMAKE_SCRIPT_MODE_FILE)
  cmake_policy(VERSION 3.22)
  file(REMOVE_RECURSE ${OUTPUT})
  foreach(header public_path IN ZIP_LISTS headers public_paths)
    file(READ ${ROOT}/${header} text)
    string(REGEX MATCHALL "#include \"common/[^\"]*\"" includes "${text}")
    foreach(include IN LISTS includes)
      string(REGEX REPLACE ".*\"(.*)\"" "\\1" included "${include}")
      list(FIND headers ${included} index)
      if(index EQUAL -1)
        message(FATAL_ERROR "${header} is public, but includes ${included}, which is not in ${header_list}.")
      endif()
      list(GET public_paths ${index} included)
      # The other project may have a common/ of its own.
      string(REPLACE "${include}" "#include \"qiguan/${included}\"" text "${text}")
    endforeach()
    file(WRITE ${OUTPUT}/${public_path} "${text}")
  endforeach()
  return()
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header_list})
set(public_includes ${PROJECT_BINARY_DIR}/include)
list(TRANSFORM public_paths PREPEND ${public_includes}/qiguan/ OUTPUT_VARIABLE public_headers)
add_custom_command(OUTPUT ${public_headers}
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${public_includes}/qiguan -P ${CMAKE_CURRENT_LIST_FILE}
  DEPENDS ${headers} ${header_list} ${CMAKE_CURRENT_LIST_FILE}
  COMMENT "Copying the headers of qiguan::common" VERBATIM)
add_custom_target(qiguan_common_headers DEPENDS ${public_headers})

add_library(qiguan_common STATIC)
add_dependencies(qiguan_common qiguan_common_headers)
add_library(qiguan::common ALIAS qiguan_common)
set_target_properties(qiguan_common PROPERTIES EXPORT_NAME common LINKER_LANGUAGE CXX)
target_compile_features(qiguan_common INTERFACE cxx_std_20)
target_include_directories(qiguan_common INTERFACE $<BUILD_INTERFACE:${public_includes}>)
foreach(library archive pugixml uchardet utf8proc)
  string(TOUPPER ${library} variable)
  target_link_libraries(qiguan_common PRIVATE
                        $<BUILD_INTERFACE:${${variable}_LIBRARY}> $<INSTALL_INTERFACE:qiguan::${library}>)
endforeach()

get_directory_property(folders DIRECTORY common SUBDIRECTORIES)
foreach(folder common ${folders})
  get_directory_property(parts DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(part IN LISTS parts)
    target_sources(qiguan_common PRIVATE $<TARGET_OBJECTS:${part}>)
  endforeach()
endforeach()
