find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

# The package is put together where PYTHONPATH can find it.
set(package ${CMAKE_CURRENT_BINARY_DIR}/twistbook)
pybind11_add_module(twistbook_core NO_EXTRAS core.cpp)
target_link_libraries(twistbook_core PRIVATE twistbook_service)
target_compile_definitions(twistbook_core PRIVATE TWISTBOOK_VERSION="${PROJECT_VERSION}")
set_target_properties(twistbook_core PROPERTIES OUTPUT_NAME _core
    LIBRARY_OUTPUT_DIRECTORY ${package})

file(GLOB sources CONFIGURE_DEPENDS twistbook/*.py twistbook/*.pyi twistbook/py.typed)
add_custom_command(
  OUTPUT ${package}/_jobs.pyi
  COMMAND ${CMAKE_COMMAND} -E copy ${sources} $<TARGET_FILE:twistbook_sqlite> ${package}
  COMMAND twistbook_result_types ${package}/results.py
  # Run from beside the built package, since Python looks first in a script's own folder.
  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/write_stub.py .
  COMMAND ${CMAKE_COMMAND} -E env ${python_sanitizer_environment}
      ${Python_EXECUTABLE} -B write_stub.py ${package}/_jobs.pyi
  DEPENDS twistbook_core twistbook_sqlite twistbook_result_types ${sources} write_stub.py
  VERBATIM)
add_custom_target(twistbook_python DEPENDS ${package}/_jobs.pyi)
add_dependencies(twistbook twistbook_python)

# Only pip installs it.
install(DIRECTORY ${package} DESTINATION . COMPONENT python EXCLUDE_FROM_ALL
    PATTERN __pycache__ EXCLUDE)
