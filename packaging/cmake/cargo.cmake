# Sets up the Cargo command for rust_target, and asks Cargo what that command will make.
#
#   cargo_rustc          the command, less the package
#   has_shared_library   false where the target has only static libraries, as with musl
#   SYSTEM_LIBRARIES     what the static library needs from the system, between spaces

# Make does not lend its job server to a custom command, and Cargo would warn of that.
set(cargo_environment --unset=MAKEFLAGS)
if(NOT DEFINED ENV{CARGO_PROFILE_RELEASE_LTO})
  list(APPEND cargo_environment CARGO_PROFILE_RELEASE_LTO=true)
endif()
if(DEMINE_RUSTFLAGS)
  list(APPEND cargo_environment "RUSTFLAGS=${DEMINE_RUSTFLAGS}")
endif()
if(APPLE AND CMAKE_OSX_DEPLOYMENT_TARGET)
  list(APPEND cargo_environment "MACOSX_DEPLOYMENT_TARGET=${CMAKE_OSX_DEPLOYMENT_TARGET}")
endif()
string(MAKE_C_IDENTIFIER "CARGO_TARGET_${rust_target}_LINKER" linker_variable)
string(TOUPPER "${linker_variable}" linker_variable)
if(DEFINED ENV{${linker_variable}})
  list(APPEND cargo_environment "${linker_variable}=$ENV{${linker_variable}}")
elseif(CMAKE_CROSSCOMPILING AND NOT rust_target MATCHES "-msvc$")
  list(APPEND cargo_environment "${linker_variable}=${CMAKE_C_COMPILER}")
endif()

# Naming the two kinds leaves out the Rust library, with which there is no link-time optimisation.
set(cargo_rustc "${CMAKE_COMMAND}" -E env ${cargo_environment} "${DEMINE_CARGO}" rustc
  --target "${rust_target}" --release --lib --no-default-features --crate-type cdylib,staticlib)

# CMake needs the answers before demine is built. An empty crate gives the same ones in a moment,
# since demine asks no more of the system than Rust's standard library does.
function(demine_build_probe result)
  set(probe "${PROJECT_BINARY_DIR}/probe")
  file(WRITE "${probe}/Cargo.toml" "[package]\nname = 'probe'\nedition = '2024'\n[workspace]\n")
  file(WRITE "${probe}/src/lib.rs"
    "const _: () = assert!(size_of::<usize>() == ${CMAKE_SIZEOF_VOID_P}, "
    "\"the C compiler's pointers have another size\");\n")
  execute_process(
    COMMAND ${cargo_rustc} --manifest-path "${probe}/Cargo.toml" --target-dir "${probe}/target"
      --color never --message-format json-render-diagnostics -- --print native-static-libs
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    RESULT_VARIABLE status OUTPUT_VARIABLE artifacts ERROR_VARIABLE diagnostics)
  if(NOT status EQUAL 0)
    message(NOTICE "${diagnostics}")
    message(FATAL_ERROR "Cargo cannot build demine for ${rust_target}; its reason is above. "
      "If that is the wrong target for this C compiler, set DEMINE_RUST_TARGET.")
  endif()
  set(${result} "${artifacts}${diagnostics}" PARENT_SCOPE)
endfunction()

demine_build_probe(probe_report)

if(probe_report MATCHES "probe\\.(so|dylib|dll)\"")
  set(has_shared_library TRUE)
else()
  set(has_shared_library FALSE)
endif()

string(REGEX MATCH "native-static-libs: ([^\r\n]*)" _ "${probe_report}")
string(REPLACE " " ";" SYSTEM_LIBRARIES "${CMAKE_MATCH_1}")
# Every C compiler adds its own C library and unwinder.
list(FILTER SYSTEM_LIBRARIES EXCLUDE REGEX "^(-lc|-lgcc_s|-lunwind|/defaultlib:.*)$")
list(JOIN SYSTEM_LIBRARIES " " SYSTEM_LIBRARIES)
