# Installs the libraries, the headers, the CMake package and demine.pc. No file names the prefix,
# so the installed tree may be moved. Names in capitals fill in the templates in packaging/.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

function(demine_relative_path result from to)
  file(RELATIVE_PATH path "${from}" "${to}")
  string(REGEX REPLACE "/$" "" path "${path}")
  set(${result} "${path}" PARENT_SCOPE)
endfunction()

function(demine_escape_for_pkg_config variable)
  string(REGEX REPLACE "[ #'\"\\]" "\\\\\\0" escaped "${${variable}}")
  set(${variable} "${escaped}" PARENT_SCOPE)
endfunction()

install(FILES include/demine.h include/demine.hpp TYPE INCLUDE)
install(FILES "${library_folder}/${STATIC_LIBRARY}" ${library_links} TYPE LIB)
if(IMPORT_LIBRARY)
  install(FILES "${library_folder}/${IMPORT_LIBRARY}" TYPE LIB)
  install(PROGRAMS "${library_folder}/${SHARED_LIBRARY}" TYPE BIN)
  demine_relative_path(LIBDIR_TO_SHARED_LIBRARY
    "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_BINDIR}")
elseif(SHARED_LIBRARY)
  install(PROGRAMS "${library_folder}/${SHARED_LIBRARY}" TYPE LIB)
endif()

# The CMake package. A release serves every program that asks for it or for an earlier one.
set(package "${PROJECT_BINARY_DIR}/package")
demine_relative_path(LIBDIR_TO_INCLUDEDIR
  "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(packaging/demine-config.cmake.in "${package}/demine-config.cmake" @ONLY)
write_basic_package_version_file("${package}/demine-config-version.cmake"
  COMPATIBILITY AnyNewerVersion)
install(FILES "${package}/demine-config.cmake" "${package}/demine-config-version.cmake"
  DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/demine")

# The file for pkg-config.
demine_relative_path(up_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}/")
set(PREFIX "\${pcfiledir}/${up_to_prefix}")
demine_relative_path(LIBDIR "${CMAKE_INSTALL_PREFIX}/" "${CMAKE_INSTALL_FULL_LIBDIR}")
demine_relative_path(INCLUDEDIR "${CMAKE_INSTALL_PREFIX}/" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
demine_escape_for_pkg_config(LIBDIR)
demine_escape_for_pkg_config(INCLUDEDIR)
if(NOT SHARED_LIBRARY)
  set(LIBS "-ldemine ${SYSTEM_LIBRARIES}")
elseif(IMPORT_LIBRARY STREQUAL "demine.dll.lib")
  set(LIBS -ldemine.dll)
else()
  set(LIBS -ldemine)
endif()
configure_file(packaging/demine.pc.in "${package}/demine.pc" @ONLY)
install(FILES "${package}/demine.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
