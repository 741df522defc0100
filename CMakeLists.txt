# Builds the C library with Cargo, as the targets demine::demine and demine::demine_static.
# docs/install.md says how to use them.

cmake_minimum_required(VERSION 3.20)

file(STRINGS Cargo.toml version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" crate_version "${version_line}")
project(demine VERSION ${crate_version} LANGUAGES C)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml)

option(DEMINE_INSTALL "Have cmake --install install demine" ON)
set(DEMINE_RUST_TARGET "$ENV{CARGO_BUILD_TARGET}" CACHE STRING
  "Rust's name for the target; if empty, it is chosen to match the C compiler")
set(DEMINE_RUSTFLAGS "$ENV{RUSTFLAGS}" CACHE STRING "Flags for the Rust compiler")
find_program(DEMINE_CARGO NAMES $ENV{CARGO} cargo
  PATHS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin"
  DOC "Rust's build tool" NO_CMAKE_FIND_ROOT_PATH)
if(NOT DEMINE_CARGO)
  message(FATAL_ERROR "demine is written in Rust, and cargo was not found. "
    "Install Rust from https://rustup.rs, or set DEMINE_CARGO.")
endif()

include(packaging/cmake/rust-target.cmake)
include(packaging/cmake/cargo.cmake)
include(packaging/cmake/libraries.cmake)
if(DEMINE_INSTALL)
  include(packaging/cmake/install.cmake)
endif()
