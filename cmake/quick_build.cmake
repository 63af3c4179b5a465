# Optimising takes most of a build's time. The kernels, the search and the library keep all of it;
# solving and the reading and writing of text give up a little speed.
target_compile_options(twistbook_solver PRIVATE -O1)
foreach(folder notation sheets service web cli api)
  target_compile_options(twistbook_${folder} PRIVATE -Og)
endforeach()
target_compile_options(twistbook PRIVATE -Og)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC then sweeps its memory only past 800 MB.
  string(APPEND CMAKE_CXX_FLAGS " --param=ggc-min-heapsize=800000")
endif()
if(NOT TWISTBOOK_WERROR)
  string(APPEND CMAKE_CXX_FLAGS " -w")
endif()
