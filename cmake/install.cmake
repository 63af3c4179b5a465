include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS twistbook)
install(TARGETS twistbook_sqlite LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(TARGETS twistbook_api twistbook_tetraminx EXPORT twistbook
        PUBLIC_HEADER DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/twistbook INCLUDES DESTINATION
            ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/twistbook/base
    ${PROJECT_BINARY_DIR}/include/twistbook/service
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/twistbook)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/twistbook)
install(EXPORT twistbook NAMESPACE twistbook:: FILE twistbook-config.cmake DESTINATION
    ${package_folder})
write_basic_package_version_file(twistbook-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/twistbook-config-version.cmake DESTINATION ${package_folder})

install(FILES README.md CHANGELOG.md LICENSE NOTICES.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
foreach(package libcli11-dev nlohmann-json3-dev libfmt-dev libtomlplusplus-dev libtbb-dev
    libboost-dev libsqlitecpp-dev robin-map-dev libxxhash-dev)
  install(FILES /usr/share/doc/${package}/copyright RENAME ${package} DESTINATION
      ${CMAKE_INSTALL_DOCDIR}/licences OPTIONAL)
endforeach()

# The program writes its own man page and completions, so a cross build has them only with an
# emulator.
function(install_manual kind name folder)
  add_custom_command(TARGET twistbook POST_BUILD COMMAND twistbook --manual ${kind} >
      manual.${kind} VERBATIM)
  install(FILES ${PROJECT_BINARY_DIR}/manual.${kind} RENAME ${name} DESTINATION ${folder})
endfunction()
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  install_manual(man twistbook.1 ${CMAKE_INSTALL_MANDIR}/man1)
  install_manual(bash twistbook ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install_manual(zsh _twistbook ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
  install_manual(fish twistbook.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The twistbook project" CACHE STRING "The package's maintainer")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "It searches for move strings, stores each with its effect, says which perform
a cycle, and solves stage by stage, in a terminal or a browser.")
include(CPack)
