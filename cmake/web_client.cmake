# Builds the browser client and makes it the library qiguan_web_client.
find_program(NODE_PROGRAM node REQUIRED)
find_program(NPM_PROGRAM npm REQUIRED)

set(web ${PROJECT_SOURCE_DIR}/web)
set(web_output ${PROJECT_BINARY_DIR}/web)
set(web_packages ${web}/node_modules/.package-lock.json)
file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS ${web}/src/* ${web}/tools/*)

add_custom_command(OUTPUT ${web_packages}
  COMMAND ${NPM_PROGRAM} ci --no-audit --no-fund --loglevel=error
  DEPENDS ${web}/package-lock.json
  WORKING_DIRECTORY ${web}
  COMMENT "Fetching the browser client's packages" VERBATIM)
add_custom_command(OUTPUT ${web_output}/index.html
  COMMAND ${NODE_PROGRAM} build.mjs ${web_output}
  DEPENDS ${web_packages} ${web_sources} ${web}/build.mjs
  WORKING_DIRECTORY ${web}
  COMMENT "Building the browser client" VERBATIM)

qiguan_embed(web_source web_client ${web_output} ${web_output}/index.html)
qiguan_library(qiguan_web_client SOURCES ${web_source})
set_target_properties(qiguan_web_client PROPERTIES UNITY_BUILD OFF)
