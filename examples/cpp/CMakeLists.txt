cmake_minimum_required(VERSION 3.13)
project(play LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(demine 1.0 REQUIRED)

add_executable(play play.cpp)
target_link_libraries(play PRIVATE demine::demine)

add_executable(play-static play.cpp)
target_link_libraries(play-static PRIVATE demine::demine_static)
