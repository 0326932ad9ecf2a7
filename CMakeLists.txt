cmake_minimum_required(VERSION 3.22)
project(grader VERSION 1.0.0 DESCRIPTION "Auto-grader for C++ exercises" LANGUAGES C CXX)

option(BUILD_TESTING "Build the tests" ON)
option(GRADER_STRICT "Treat warnings as errors" OFF)
# The library headers cost more to parse than our code, so each folder compiles as one unit.
option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(BUILD_TESTING)
  enable_testing()
endif()
include(grader/cmake/libraries.cmake)
include(grader/cmake/module.cmake)
add_subdirectory(grader)
include(grader/cmake/install.cmake)
