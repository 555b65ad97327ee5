# qiguan::common, for other projects: all of common/ as one archive, with its headers as <qiguan/common/...>.
# Included, this file gives that target; run with -P, it copies the headers.

if(CMAKE_SCRIPT_MODE_FILE)
  file(REMOVE_RECURSE ${OUTPUT})
  file(GLOB_RECURSE headers RELATIVE ${ROOT} ${ROOT}/common/*.hpp)
  foreach(header IN LISTS headers)
    file(READ ${ROOT}/${header} text)
    # The other project may have a common/ of its own.
    string(REPLACE "#include \"common/" "#include \"qiguan/common/" text "${text}")
    file(WRITE ${OUTPUT}/${header} "${text}")
  endforeach()
  return()
endif()

set(public_includes ${PROJECT_BINARY_DIR}/include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/common/*.hpp)
list(TRANSFORM headers PREPEND ${public_includes}/qiguan/ OUTPUT_VARIABLE public_headers)
add_custom_command(OUTPUT ${public_headers}
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${public_includes}/qiguan -P ${CMAKE_CURRENT_LIST_FILE}
  DEPENDS ${headers} ${CMAKE_CURRENT_LIST_FILE}
  COMMENT "Copying the headers of qiguan::common" VERBATIM)
add_custom_target(qiguan_common_headers DEPENDS ${public_headers})

add_library(qiguan_common STATIC)
add_dependencies(qiguan_common qiguan_common_headers)
add_library(qiguan::common ALIAS qiguan_common)
set_target_properties(qiguan_common PROPERTIES EXPORT_NAME common LINKER_LANGUAGE CXX)
target_compile_features(qiguan_common INTERFACE cxx_std_20)
target_include_directories(qiguan_common INTERFACE $<BUILD_INTERFACE:${public_includes}>)
target_link_libraries(qiguan_common PRIVATE
                      $<BUILD_INTERFACE:${UTF8PROC_LIBRARY}> $<INSTALL_INTERFACE:qiguan::utf8proc>)

get_directory_property(folders DIRECTORY common SUBDIRECTORIES)
foreach(folder common ${folders})
  get_directory_property(parts DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(part IN LISTS parts)
    target_sources(qiguan_common PRIVATE $<TARGET_OBJECTS:${part}>)
  endforeach()
endforeach()
