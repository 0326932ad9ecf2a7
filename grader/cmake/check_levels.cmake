# Fails if a file under FOLDER includes a header from a folder that is not among ALLOWED.
# grader_module runs this as part of the build.
cmake_minimum_required(VERSION 3.22)
string(REPLACE "," "|" allowed "${ALLOWED}")
file(GLOB_RECURSE files ${FOLDER}/*.cpp ${FOLDER}/*.hpp)
list(FILTER files EXCLUDE REGEX "/grader/([a-z]+/)+assets/")
foreach(file IN LISTS files)
  file(STRINGS ${file} lines REGEX "^#include \"[^\"]+/")
  foreach(line IN LISTS lines)
    if(NOT line MATCHES "^#include \"(${allowed})/")
      message(SEND_ERROR "${file}: ${line}: this folder may use only ${ALLOWED}. "
        "See grader/CMakeLists.txt.")
    endif()
  endforeach()
endforeach()
