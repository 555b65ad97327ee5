# Copied, as a folder is embedded whole.
set(shipped ${CMAKE_CURRENT_BINARY_DIR}/shipped)
configure_file(${PROJECT_SOURCE_DIR}/config/words.txt ${shipped}/words.txt COPYONLY)
qiguan_embed(shipped_source shipped_words ${shipped} ${shipped}/words.txt)
set_source_files_properties(${shipped_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

find_package(ICU REQUIRED COMPONENTS i18n uc)

qiguan_library(qiguan_words
  SOURCES automaton.cpp filter.cpp letters.cpp list_syntax.cpp simplified.cpp word_file.cpp word_list.cpp
          ${shipped_source}
  USES qiguan_base
  HIDES qiguan_text PkgConfig::utf8proc ICU::i18n ICU::uc)
