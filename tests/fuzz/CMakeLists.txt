# The native fuzzers and the Python modules, over one instrumented core. run.py sets the flags.
cmake_minimum_required(VERSION 3.21)
project(fuzz LANGUAGES CXX)

set(TM_PYTHON ON CACHE BOOL "")
add_subdirectory(../.. terramystica)
foreach(name actions state)
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(${name} PRIVATE terramystica::core)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
