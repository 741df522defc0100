# Builds the libraries into lib/ in the build tree, under the names that they are installed with,
# and defines their targets. Names in capitals fill in the templates in packaging/.

set(VERSION "${PROJECT_VERSION}")
set(cargo_output "${PROJECT_BINARY_DIR}/cargo/${rust_target}/release")
set(library_folder "${PROJECT_BINARY_DIR}/lib")

set(STATIC_LIBRARY libdemine.a)
set(SHARED_LIBRARY "")
set(IMPORT_LIBRARY "")
set(SONAME "")
if(rust_target MATCHES "-msvc$")
  set(STATIC_LIBRARY demine.lib)
  set(SHARED_LIBRARY demine.dll)
  set(IMPORT_LIBRARY demine.dll.lib)
elseif(rust_target MATCHES "-windows-")
  set(SHARED_LIBRARY demine.dll)
  set(IMPORT_LIBRARY libdemine.dll.a)
elseif(has_shared_library AND rust_target MATCHES "-apple-")
  set(SHARED_LIBRARY libdemine.dylib)
  set(SONAME @rpath/libdemine.dylib)
elseif(has_shared_library)
  set(SHARED_LIBRARY libdemine.so.${VERSION})
  set(SONAME libdemine.so.${PROJECT_VERSION_MAJOR})
endif()

set(libraries "")
set(library_links "")
set(placing_commands "")
foreach(name IN ITEMS ${STATIC_LIBRARY} ${SHARED_LIBRARY} ${IMPORT_LIBRARY})
  string(REPLACE ".so.${VERSION}" ".so" cargo_name "${name}")
  list(APPEND libraries "${library_folder}/${name}")
  list(APPEND placing_commands
    COMMAND "${CMAKE_COMMAND}" -E copy "${cargo_output}/${cargo_name}" "${library_folder}/${name}")
endforeach()
file(MAKE_DIRECTORY "${library_folder}")
if(SONAME MATCHES "^libdemine\\.so")
  file(CREATE_LINK ${SHARED_LIBRARY} "${library_folder}/${SONAME}" SYMBOLIC)
  file(CREATE_LINK ${SONAME} "${library_folder}/libdemine.so" SYMBOLIC)
  set(library_links "${library_folder}/${SONAME}" "${library_folder}/libdemine.so")
endif()

# Cargo runs only after a change, so `sudo make install` needs no Rust. Every configuration gets
# the release build, since the solver is too slow without optimisation.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/* crates/core/*)
add_custom_command(OUTPUT ${libraries}
  COMMAND ${cargo_rustc} --locked --target-dir "${PROJECT_BINARY_DIR}/cargo"
  ${placing_commands}
  DEPENDS ${sources} Cargo.toml Cargo.lock build.rs
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Building demine ${VERSION} for ${rust_target} with Cargo"
  VERBATIM USES_TERMINAL)
add_custom_target(demine_libraries ALL DEPENDS ${libraries})

# The build tree's targets come from the same package file as the installed ones.
set(LIBDIR_TO_INCLUDEDIR "${PROJECT_SOURCE_DIR}/include")
set(LIBDIR_TO_SHARED_LIBRARY .)
configure_file(packaging/demine-config.cmake.in lib/cmake/demine/demine-config.cmake @ONLY)
include("${library_folder}/cmake/demine/demine-config.cmake")
foreach(target IN ITEMS demine::demine demine::demine_static)
  set_property(TARGET ${target} PROPERTY IMPORTED_GLOBAL TRUE)
  add_dependencies(${target} demine_libraries)
endforeach()
