# AddressSanitizer and UBSan on every folder.

# A null pointer stops the program anyway, and checking for one is slow to compile.
add_compile_options(-fsanitize=address,undefined -fno-sanitize=null -fno-sanitize-recover=all
    -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS -O1 -g1)
add_link_options(-fsanitize=address,undefined)

# Python is not sanitised itself, so it must load the run-time library before the package.
set(runtime_name libasan.so)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  set(runtime_name libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so)
endif()
foreach(name IN ITEMS ${runtime_name} libstdc++.so)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name} OUTPUT_VARIABLE path
      OUTPUT_STRIP_TRAILING_WHITESPACE)
  list(APPEND sanitizer_runtime ${path})
endforeach()
list(JOIN sanitizer_runtime ":" preloaded)
# Python itself frees little when it ends.
set(python_sanitizer_environment LD_PRELOAD=${preloaded} ASAN_OPTIONS=detect_leaks=0)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  list(GET sanitizer_runtime 0 path)
  cmake_path(GET path PARENT_PATH runtime_folder)
  add_link_options(-shared-libasan -Wl,-rpath,${runtime_folder})
endif()

function(sanitize_folder name)
  # Optimising these costs more time than it saves.
  if(name MATCHES "^(sheets|service|web|cli)$")
    target_compile_options(twistbook_${name} PRIVATE -O0)
  endif()
  # libFuzzer is guided by the folders that read text. Its hooks would slow the others' loops.
  if(name MATCHES "^(base|notation|sheets)$" AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    target_compile_options(twistbook_${name} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endfunction()
