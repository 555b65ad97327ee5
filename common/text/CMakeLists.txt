find_library(UCHARDET_LIBRARY uchardet REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

qiguan_library(qiguan_text
  SOURCES byte_source.cpp converter.cpp decoder.cpp encoding.cpp gbk_encoder.cpp short_text.cpp strings.cpp utf8.cpp
  HIDES ${UCHARDET_LIBRARY} ${UTF8PROC_LIBRARY})
