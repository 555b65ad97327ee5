# What "cmake --install" puts in place: the components "library" and "server".
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/qiguan)
write_basic_package_version_file(qiguan-config-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS qiguan_common EXPORT qiguan-targets COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${public_includes}/ TYPE INCLUDE COMPONENT library)
install(EXPORT qiguan-targets NAMESPACE qiguan:: DESTINATION ${package_folder} COMPONENT library)
install(FILES packaging/qiguan-config.cmake ${PROJECT_BINARY_DIR}/qiguan-config-version.cmake
        DESTINATION ${package_folder} COMPONENT library)

if(NOT QIGUAN_BUILD_SERVER)
  return()
endif()

install(TARGETS qiguan COMPONENT server)
install(FILES README.md README.zh-CN.md CHANGELOG.md CHANGELOG.zh-CN.md TYPE DOC COMPONENT server)
install(DIRECTORY api config docs TYPE DOC COMPONENT server)
install(FILES docker/Caddyfile DESTINATION ${CMAKE_INSTALL_DOCDIR}/docker COMPONENT server)

# The licences of what is compiled into the program ask that their notices go with it. Of /usr/share/doc,
# Debian's slim images keep only files named copyright.
foreach(package libcli11 libfmt liblemon libspdlog libtomlplusplus nlohmann-json3)
  install(FILES /usr/share/doc/${package}-dev/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices/${package}
          COMPONENT server OPTIONAL)
endforeach()

include(packaging/debian/package.cmake)
