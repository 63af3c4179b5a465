cmake_minimum_required(VERSION 3.16)
project(example CXX)

find_package(twistbook 1.0 REQUIRED)
add_executable(example main.cpp)
target_link_libraries(example PRIVATE twistbook::twistbook)
