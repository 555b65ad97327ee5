find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

qiguan_library(qiguan_text
  SOURCES byte_source.cpp converter.cpp decoder.cpp encoding.cpp strings.cpp utf8.cpp
  HIDES ${UTF8PROC_LIBRARY})
