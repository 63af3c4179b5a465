cmake_minimum_required(VERSION 3.22)
project(twistbook VERSION 1.1.0 LANGUAGES C CXX DESCRIPTION
    "Discovers, keeps and uses move sequences for twisty puzzles")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Most of a file's compile time goes on headers that its neighbours include too, so a folder is
# compiled as one.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each folder as one source")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)

option(TWISTBOOK_WERROR "Treat compiler warnings as errors" OFF)
option(TWISTBOOK_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(TWISTBOOK_POSIX "Use no call that only Linux has, as on any other system" OFF)
option(TWISTBOOK_PYTHON "Build the Python package, in the folder python/ of the build" OFF)

find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(SQLite3 3.35 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(pugixml REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(Iconv REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(MD4C REQUIRED IMPORTED_TARGET md4c)
find_path(XXHASH_INCLUDE xxhash.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(XLSX_LIBRARY xlsxwriter REQUIRED)

# No fused multiply-add: how a search is cut into units must not depend on the machine.
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -ffp-contract=off
    $<$<BOOL:${TWISTBOOK_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 warns, wrongly, inside std::string and std::vector.
  add_compile_options(-Wno-restrict -Wno-stringop-overread)
endif()
if(TWISTBOOK_SANITIZE)
  include(cmake/sanitize.cmake)
endif()

# Sources that are for other systems and processors.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT TWISTBOOK_POSIX)
  set(platform linux)
  set(foreign_sources "platform_posix")
else()
  set(platform posix)
  set(foreign_sources "platform_linux")
endif()
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  string(APPEND foreign_sources "|kernels_avx")
endif()
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  string(APPEND foreign_sources "|kernels_neon")
endif()

# One static library for each folder, from all the sources in it.
function(add_folder folder)
  cmake_path(GET folder FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/${folder}/blocks/")
  list(FILTER sources EXCLUDE REGEX "/node_modules/")
  list(FILTER sources EXCLUDE REGEX "/(${foreign_sources})[^/]*$")
  list(FILTER sources EXCLUDE REGEX "/tetraminx\\.cpp$")
  add_library(twistbook_${name} STATIC ${sources})
  target_include_directories(twistbook_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(twistbook_${name} ${ARGN})
  set_target_properties(twistbook_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON
      CXX_VISIBILITY_PRESET hidden)
  if(TWISTBOOK_SANITIZE)
    sanitize_folder(${name})
  endif()
endfunction()

add_folder(base PUBLIC fmt::fmt PRIVATE Iconv::Iconv PkgConfig::UTF8PROC
    tomlplusplus::tomlplusplus TBB::tbb)
target_include_directories(twistbook_base SYSTEM PRIVATE ${XXHASH_INCLUDE})
add_folder(puzzle PUBLIC twistbook_base)
add_folder(notation PUBLIC twistbook_puzzle PRIVATE nlohmann_json::nlohmann_json)
add_folder(search PUBLIC twistbook_notation tsl::robin_map PRIVATE TBB::tbb)
# Apart from the rest of its folder, so that the SQL extension links no SQLite of its own.
add_folder(macrodb/blocks PUBLIC twistbook_notation)
target_include_directories(twistbook_blocks SYSTEM PRIVATE ${XXHASH_INCLUDE})
add_folder(macrodb PUBLIC twistbook_search twistbook_blocks SQLiteCpp PRIVATE SQLite::SQLite3
    TBB::tbb Threads::Threads)
add_folder(solver PUBLIC twistbook_macrodb)
add_folder(sheets PUBLIC twistbook_solver PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml
    PkgConfig::ZIP PkgConfig::MD4C ${CSV_LIBRARY} ${XLSX_LIBRARY})
add_folder(service PUBLIC twistbook_sheets nlohmann_json::nlohmann_json PRIVATE Boost::headers)
add_folder(web PUBLIC twistbook_service PRIVATE Boost::headers Threads::Threads)
# Calls that fill in an error code then do not return it too.
target_compile_definitions(twistbook_web PRIVATE BOOST_ASIO_NO_DEPRECATED)
add_folder(cli PUBLIC twistbook_service PRIVATE CLI11::CLI11 TBB::tbb)
target_compile_definitions(twistbook_cli PRIVATE TWISTBOOK_VERSION="${PROJECT_VERSION}")

add_executable(twistbook program/main.cpp)
target_link_libraries(twistbook PRIVATE twistbook_cli twistbook_web)

add_executable(twistbook_result_types EXCLUDE_FROM_ALL program/result_types.cpp)
target_link_libraries(twistbook_result_types PRIVATE twistbook_service)

# A shared library from one source, whose header users include from twistbook/.
function(add_interface name folder stem version)
  add_library(${name} SHARED ${folder}/${stem}.cpp)
  configure_file(${folder}/${stem}.h include/twistbook/${stem}.h COPYONLY)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR} INTERFACE
      $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
  set_target_properties(${name} PROPERTIES SOVERSION ${version} EXPORT_NAME ${stem}
      PUBLIC_HEADER ${folder}/${stem}.h)
  # So that building the program is enough to install.
  add_dependencies(twistbook ${name})
endfunction()

add_interface(twistbook_tetraminx solver/tetraminx tetraminx 1)
# Its requests and results are plain structs, which gain fields in any minor version. So a program
# must be compiled again for each, and the loader must know.
add_interface(twistbook_api api twistbook ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_libraries(twistbook_api PRIVATE twistbook_service)
# The headers that its own includes, at the same paths beside it.
file(GLOB job_headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} service/jobs/*.h)
foreach(header base/progress.h base/stop.h ${job_headers})
  configure_file(${header} include/twistbook/${header} COPYONLY)
endforeach()
target_compile_features(twistbook_api INTERFACE cxx_std_17)
set_target_properties(twistbook_api PROPERTIES OUTPUT_NAME twistbook CXX_VISIBILITY_PRESET hidden)

add_library(twistbook_sqlite MODULE macrodb/readable_process.cpp)
target_compile_definitions(twistbook_sqlite PRIVATE TWISTBOOK_EXTENSION)
target_include_directories(twistbook_sqlite SYSTEM PRIVATE ${SQLite3_INCLUDE_DIRS})
target_link_libraries(twistbook_sqlite PRIVATE twistbook_blocks)
set_target_properties(twistbook_sqlite PROPERTIES CXX_VISIBILITY_PRESET hidden)
add_dependencies(twistbook twistbook_sqlite)

include(cmake/install.cmake)

# Only these two files use wider instructions, and they are entered only on a CPU that has them.
set_source_files_properties(puzzle/kernels_avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2")
set_source_files_properties(puzzle/kernels_avx512.cpp PROPERTIES COMPILE_OPTIONS
    "-mavx512bw;-mavx512vbmi")

file(GLOB_RECURSE data_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/db db/*.toml db/*.sql)
list(JOIN data_files "," data_list)
list(TRANSFORM data_files PREPEND ${PROJECT_SOURCE_DIR}/db/)
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/db -DFILES=${data_list}
      -DOUTPUT=embedded.cpp -DFUNCTION=embedded_files
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${data_files} cmake/embed.cmake
  VERBATIM)
target_sources(twistbook_base PRIVATE ${PROJECT_BINARY_DIR}/embedded.cpp)

option(TWISTBOOK_PAGE "Build the page for `serve`, if Node.js is found" ON)
if(TWISTBOOK_PAGE)
  find_program(NPM npm NO_CACHE)
endif()
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS web/page/*)
add_custom_command(
  OUTPUT page.cpp
  COMMAND ${CMAKE_COMMAND} -DNPM=${NPM} -DSOURCE=${PROJECT_SOURCE_DIR}/web
      -DROOT=${PROJECT_BINARY_DIR}/page -DOUTPUT=page.cpp
          -DFUNCTION=page_files -P ${PROJECT_SOURCE_DIR}/cmake/bundle.cmake
  DEPENDS ${page_files} web/package-lock.json cmake/bundle.cmake cmake/embed.cmake
  VERBATIM)
target_sources(twistbook_web PRIVATE ${PROJECT_BINARY_DIR}/page.cpp)
set_source_files_properties(${PROJECT_BINARY_DIR}/page.cpp ${PROJECT_BINARY_DIR}/embedded.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_custom_target(twistbook_generated DEPENDS embedded.cpp page.cpp)

if(TWISTBOOK_PYTHON)
  add_subdirectory(python)
endif()

enable_testing()
add_subdirectory(tests)
