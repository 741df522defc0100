# Builds demine as part of a C++ project: from the folder in FOLDER, or the archive in ARCHIVE.
# Under these policies the files of the archive keep their times, so Cargo can reuse its earlier build of them.
cmake_minimum_required(VERSION 3.20)
project(embedding LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)

if(FOLDER)
  add_subdirectory("${FOLDER}" demine EXCLUDE_FROM_ALL)
else()
  include(FetchContent)
  FetchContent_Declare(demine URL "${ARCHIVE}" BINARY_DIR "${PROJECT_BINARY_DIR}/demine")
  FetchContent_MakeAvailable(demine)
endif()

add_executable(play ../../../examples/cpp/play.cpp)
target_link_libraries(play PRIVATE demine::demine)

add_executable(play-static ../../../examples/cpp/play.cpp)
target_link_libraries(play-static PRIVATE demine::demine_static)
