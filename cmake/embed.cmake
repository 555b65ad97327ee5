# Puts the files of a folder into the program, as `std::span<const EmbeddedFile> qiguan::embedded::NAME()`.
# Included, this file gives the functions below; run with -P, it writes the source.

if(CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE paths RELATIVE ${FOLDER} ${FOLDER}/*)
  list(SORT paths)
  foreach(path IN LISTS paths)
    file(READ ${FOLDER}/${path} hex HEX)
    file(SIZE ${FOLDER}/${path} size)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
    string(APPEND entries "    {\"${path}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  file(WRITE ${OUTPUT} "#include <span>
#include \"server/base/embedded_file.hpp\"
namespace qiguan::embedded {
std::span<const EmbeddedFile> ${NAME}() {
  static constexpr EmbeddedFile files[] = {\n${entries}  };
  return files;
}
}
")
  return()
endif()

# Sets `variable` to a source file that is written anew whenever one of the further arguments changes.
function(qiguan_embed variable name folder)
  set(output ${PROJECT_BINARY_DIR}/embedded/${name}.cpp)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFOLDER=${folder} -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Embedding ${name}" VERBATIM)
  set(${variable} ${output} PARENT_SCOPE)
endfunction()

function(qiguan_embed_folder variable name folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
  qiguan_embed(output ${name} ${folder} ${files})
  set(${variable} ${output} PARENT_SCOPE)
endfunction()
