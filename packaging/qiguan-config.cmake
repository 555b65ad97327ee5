# Read by find_package(qiguan).
foreach(qiguan_library archive pugixml uchardet utf8proc)
  if(TARGET qiguan::${qiguan_library})
    continue()
  endif()
  string(TOUPPER QIGUAN_${qiguan_library}_LIBRARY qiguan_variable)
  find_library(${qiguan_variable} ${qiguan_library})
  if(NOT ${qiguan_variable})
    set(qiguan_FOUND FALSE)
    set(qiguan_NOT_FOUND_MESSAGE
        "qiguan::common needs lib${qiguan_library} (on Debian, lib${qiguan_library}-dev).")
    return()
  endif()
  add_library(qiguan::${qiguan_library} UNKNOWN IMPORTED)
  set_target_properties(qiguan::${qiguan_library} PROPERTIES IMPORTED_LOCATION ${${qiguan_variable}})
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/qiguan-targets.cmake)
