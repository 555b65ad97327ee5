# The .deb: the component "server", and what makes it a system service.
set(here ${CMAKE_CURRENT_LIST_DIR})
install(FILES ${here}/qiguan.service DESTINATION /lib/systemd/system COMPONENT service EXCLUDE_FROM_ALL)
install(FILES ${here}/qiguan.toml DESTINATION /etc/qiguan PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ
        COMPONENT service EXCLUDE_FROM_ALL)
install(FILES ${here}/copyright TYPE DOC COMPONENT service EXCLUDE_FROM_ALL)

set(CPACK_PACKAGE_CONTACT "Unspecified" CACHE STRING "The Maintainer of the .deb: NAME <ADDRESS>")
set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL server service)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "server for playing and watching xiangqi and gomoku")
set(CPACK_PACKAGE_DESCRIPTION "One program with its browser client. It keeps its data in SQLite files,
or in Redis and MySQL when it runs on several nodes.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "adduser, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "caddy, default-mysql-server, redis-sentinel, redis-server")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${here}/conffiles ${here}/postinst ${here}/postrm ${here}/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
