# The trainer of the `best` bot's network. It is no part of the package: scripts/train builds it.
cmake_minimum_required(VERSION 3.21)
project(terramystica_training LANGUAGES CXX)

include("${CMAKE_CURRENT_SOURCE_DIR}/../terramystica-config.cmake")

add_executable(train model.cpp selfplay.cpp train.cpp)
target_link_libraries(train PRIVATE terramystica::core)
if(NOT MSVC)
  # Sums may be reordered, which lets them be vectorised; tiny gradients flush to zero.
  target_compile_options(train PRIVATE -march=native -ffast-math)
  target_link_options(train PRIVATE -ffast-math)
endif()
