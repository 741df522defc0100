# Asks for the version in REQUEST, and checks that every path in the targets leads somewhere.
cmake_minimum_required(VERSION 3.20)
project(finding LANGUAGES NONE)

find_package(demine ${REQUEST} REQUIRED PATHS ${CMAKE_PREFIX_PATH} NO_DEFAULT_PATH)

function(expect_path target property)
  get_target_property(path ${target} ${property})
  if(NOT EXISTS "${path}")
    message(SEND_ERROR "${property} of ${target} is ${path}, which does not exist")
  endif()
endfunction()

foreach(target IN ITEMS demine::demine demine::demine_static)
  expect_path(${target} IMPORTED_LOCATION)
  expect_path(${target} INTERFACE_INCLUDE_DIRECTORIES)
endforeach()
if(WIN32)
  expect_path(demine::demine IMPORTED_IMPLIB)
endif()
