# cmake --install, in three components: the shipped data, the library with its CMake package, and the program.
include(CMakePackageConfigHelpers)

install(DIRECTORY assets terrains DESTINATION ${data_destination} COMPONENT data USE_SOURCE_PERMISSIONS
        PATTERN desktop EXCLUDE PATTERN __pycache__ EXCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/lunar-lander RENAME copyright COMPONENT data)

set(package_destination ${CMAKE_INSTALL_LIBDIR}/cmake/LunarLander)
foreach(module sim pilots io flight analysis)
  install(TARGETS lander_${module} EXPORT LunarLanderTargets COMPONENT library
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY include/lander/${module} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/lander COMPONENT library)
endforeach()
set(own_headers "")
if(LANDER_HEADERS_ONLY)
  # A user's program must see the headers that the library was built with, and the system may have none.
  set(own_headers ${CMAKE_INSTALL_INCLUDEDIR}/lander/dependencies)
  foreach(name fmt glm)
    file(REAL_PATH ${${name}_INCLUDE_FOLDER}/${name} folder)
    install(DIRECTORY ${folder}/ DESTINATION ${own_headers}/${name} COMPONENT library)
  endforeach()
endif()
install(EXPORT LunarLanderTargets NAMESPACE lander:: DESTINATION ${package_destination} COMPONENT library)
configure_package_config_file(cmake/LunarLanderConfig.cmake.in LunarLanderConfig.cmake
                              INSTALL_DESTINATION ${package_destination} PATH_VARS data_destination)
# A program written against one release keeps working with every later one.
write_basic_package_version_file(LunarLanderConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/LunarLanderConfig.cmake ${PROJECT_BINARY_DIR}/LunarLanderConfigVersion.cmake
        DESTINATION ${package_destination} COMPONENT library)

if(NOT LANDER_PROGRAM)
  return()
endif()

install(TARGETS lander COMPONENT program)
install(DIRECTORY shaders DESTINATION ${data_destination} COMPONENT program)
install(FILES telemetry/plot.gp telemetry/plot.py telemetry/plot_flight.m DESTINATION ${data_destination}/telemetry
        COMPONENT program)
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/lunar-lander COMPONENT program)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/lunar-lander COMPONENT program PATTERN *.in EXCLUDE)
install(FILES assets/desktop/lunar-lander.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT program)
install(FILES assets/desktop/lunar-lander.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
        COMPONENT program)

configure_file(docs/lander.1.in lander.1 @ONLY)
find_program(GZIP_PROGRAM gzip REQUIRED)
execute_process(COMMAND ${GZIP_PROGRAM} -9 --no-name --force --keep ${PROJECT_BINARY_DIR}/lander.1 COMMAND_ERROR_IS_FATAL ANY)
install(FILES ${PROJECT_BINARY_DIR}/lander.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)

# A Debian package must have a changelog. This one only points to the history.
file(WRITE ${PROJECT_BINARY_DIR}/changelog "This is Lunar Lander ${PROJECT_VERSION}. Its source's git log lists the changes.\n")
execute_process(COMMAND ${GZIP_PROGRAM} -9 --no-name --force ${PROJECT_BINARY_DIR}/changelog COMMAND_ERROR_IS_FATAL ANY)
install(FILES ${PROJECT_BINARY_DIR}/changelog.gz DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/lunar-lander COMPONENT program)

# cpack makes a .deb of the program and its data.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME lunar-lander)
set(CPACK_PACKAGE_CONTACT "Lunar Lander project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "lunar landing game and guidance lab")
set(CPACK_PACKAGE_DESCRIPTION "Fly over a 3D Moon by keyboard or gamepad, or hand over to an autopilot.
Every flight is logged, and can be plotted, replayed and verified.
It is for play and teaching, not for flying real spacecraft.")
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_ALL program data)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)  # one in "games" must be in /usr/games, which root's PATH lacks
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps finds the linked libraries. GLFW loads OpenGL's while running, and it brings Mesa's drivers.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, fonts-b612")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, python3-pandas, python3-matplotlib")
include(CPack)
