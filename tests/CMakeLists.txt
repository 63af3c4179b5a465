# Nothing here is built by default, so that the program builds without Catch2.
# Debian describes cpp-httplib to pkg-config alone, and its makers to CMake alone.
find_package(httplib QUIET)
if(NOT httplib_FOUND)
  pkg_check_modules(HTTPLIB QUIET IMPORTED_TARGET cpp-httplib)
  if(NOT HTTPLIB_FOUND)
    message(STATUS "cpp-httplib was not found, so there are no tests or benchmarks")
    return()
  endif()
  add_library(httplib::httplib ALIAS PkgConfig::HTTPLIB)
endif()

add_library(twistbook_child STATIC EXCLUDE_FROM_ALL support/child.cpp)
target_link_libraries(twistbook_child PUBLIC twistbook_search nlohmann_json::nlohmann_json
    httplib::httplib)
set(program $<TARGET_FILE:twistbook>)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  file(GENERATE OUTPUT emulated CONTENT "#!/bin/sh\nexec ${emulator} '${program}' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE WORLD_READ WORLD_EXECUTE)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/emulated)
endif()
target_compile_definitions(twistbook_child PUBLIC TWISTBOOK_PROGRAM="${program}"
    TWISTBOOK_SOURCE="${PROJECT_SOURCE_DIR}"
                                                  TWISTBOOK_BUILD="${PROJECT_BINARY_DIR}")

# Here so that it is linted. The test builds it as a user would.
add_executable(twistbook_example EXCLUDE_FROM_ALL ../examples/main.cpp)
target_link_libraries(twistbook_example PRIVATE twistbook_api)

add_executable(tetraminx_check EXCLUDE_FROM_ALL solver/tetraminx/tetraminx_check.c)
target_link_libraries(tetraminx_check PRIVATE twistbook_tetraminx Threads::Threads)
add_test(NAME "Tetraminx() is optimal on every state" COMMAND tetraminx_check)
set_tests_properties("Tetraminx() is optimal on every state" PROPERTIES LABELS long TIMEOUT 600)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(twistbook_bench EXCLUDE_FROM_ALL ${bench_sources})
target_link_libraries(twistbook_bench PRIVATE twistbook_child twistbook_service CLI11::CLI11)
target_compile_definitions(twistbook_bench PRIVATE TETRAMINX_CHECK="$<TARGET_FILE:tetraminx_check>")
add_dependencies(twistbook_bench twistbook tetraminx_check)

add_executable(twistbook_fuzz EXCLUDE_FROM_ALL fuzz/main.cpp fuzz/targets.cpp support/puzzles.cpp)
target_link_libraries(twistbook_fuzz PRIVATE twistbook_sheets twistbook_child PkgConfig::ZIP)
target_link_options(twistbook_fuzz PRIVATE -fsanitize=fuzzer)

find_program(CHROMIUM NAMES chromium chromium-browser NO_CACHE)
if(NPM AND CHROMIUM AND EXISTS ${PROJECT_SOURCE_DIR}/web/node_modules/playwright-core)
  add_test(NAME "The page works in a browser" COMMAND ${NPM} test --silent WORKING_DIRECTORY
      ${PROJECT_SOURCE_DIR}/web)
  # The cost starts it first, since it is the longest.
  set_tests_properties("The page works in a browser" PROPERTIES LABELS browser TIMEOUT 1800
                       COST 100
                       ENVIRONMENT "TWISTBOOK=$<TARGET_FILE:twistbook>;CHROMIUM=${CHROMIUM}")
else()
  message(STATUS "Chromium or web/node_modules was not found, so the page's test is left out")
endif()

if(TWISTBOOK_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  add_test(NAME "The Python package works" COMMAND ${Python_EXECUTABLE} -B -m pytest -q
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python TWISTBOOK=$<TARGET_FILE:twistbook>
      XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache ${python_sanitizer_environment})
  set_tests_properties("The Python package works" PROPERTIES LABELS python TIMEOUT 600
      ENVIRONMENT "${environment}")
endif()

find_package(Catch2 QUIET)
if(NOT Catch2_FOUND)
  message(STATUS "Catch2 was not found, so there is no twistbook_tests target")
  return()
endif()

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp)
# Objects apart from the program, so that they need not wait for it to be built.
add_library(twistbook_test_cases OBJECT EXCLUDE_FROM_ALL ${test_sources} support/puzzles.cpp
    fuzz/targets.cpp)
target_link_libraries(twistbook_test_cases PUBLIC twistbook_solver twistbook_sheets
    twistbook_child Catch2::Catch2WithMain ${XLSX_LIBRARY}
                                                  PkgConfig::ZIP TBB::tbb twistbook_api)
# The tests' own code takes far longer to optimise than to run.
target_compile_options(twistbook_test_cases PRIVATE -O0)
set_source_files_properties(search/twin_test.cpp PROPERTIES COMPILE_OPTIONS -O1)
add_executable(twistbook_tests EXCLUDE_FROM_ALL)
target_link_libraries(twistbook_tests PRIVATE twistbook_test_cases)
add_dependencies(twistbook_tests twistbook tetraminx_check)

include(Catch)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  # The program's own scripts start it by its path, with no emulator.
  string(APPEND left_out "~[native]")
endif()
if(platform STREQUAL "posix")
  string(APPEND left_out "~[linux]")
endif()
catch_discover_tests(twistbook_tests TEST_SPEC "~[long]~[slurm]${left_out}" PROPERTIES LABELS
    quick TIMEOUT 600)
catch_discover_tests(twistbook_tests TEST_SPEC "[long]~[alone]" PROPERTIES LABELS long
    TIMEOUT 1800)
# These give a search some seconds, and need it to get somewhere in them.
catch_discover_tests(twistbook_tests TEST_SPEC "[alone]" PROPERTIES LABELS long TIMEOUT 600
    RUN_SERIAL TRUE)
find_program(SLURMCTLD slurmctld PATHS /usr/sbin NO_CACHE)
if(SLURMCTLD)
  catch_discover_tests(twistbook_tests TEST_SPEC "[slurm]" PROPERTIES LABELS slurm TIMEOUT 600)
else()
  message(STATUS "Slurm was not found, so its test is left out")
endif()
