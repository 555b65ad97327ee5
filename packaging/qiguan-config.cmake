# Read by find_package(qiguan).
if(NOT TARGET qiguan::utf8proc)
  find_library(QIGUAN_UTF8PROC_LIBRARY utf8proc)
  if(NOT QIGUAN_UTF8PROC_LIBRARY)
    set(qiguan_FOUND FALSE)
    set(qiguan_NOT_FOUND_MESSAGE "qiguan::common needs the library utf8proc (on Debian, libutf8proc-dev).")
    return()
  endif()
  add_library(qiguan::utf8proc UNKNOWN IMPORTED)
  set_target_properties(qiguan::utf8proc PROPERTIES IMPORTED_LOCATION ${QIGUAN_UTF8PROC_LIBRARY})
endif()

include(${CMAKE_CURRENT_LIST_DIR}/qiguan-targets.cmake)
