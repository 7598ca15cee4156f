# The program that guard.py counts, built with the same options as the package, and its marks.
cmake_minimum_required(VERSION 3.21)
project(hot_paths LANGUAGES CXX)

add_subdirectory(.. terramystica)
add_executable(hot_paths hot_paths.cpp)
target_link_libraries(hot_paths PRIVATE terramystica::core)
target_compile_definitions(
  hot_paths PRIVATE TM_WEIGHTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/../python/terramystica/bots")
get_target_property(lto terramystica_core INTERPROCEDURAL_OPTIMIZATION)
set_target_properties(hot_paths PROPERTIES INTERPROCEDURAL_OPTIMIZATION ${lto})

add_library(marks MODULE marks.cpp)
