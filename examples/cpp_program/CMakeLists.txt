cmake_minimum_required(VERSION 3.21)
project(random_games LANGUAGES CXX)

# The checkout of terramystica. Only what the program links is compiled.
add_subdirectory(../.. terramystica EXCLUDE_FROM_ALL)

add_executable(random_games random_games.cpp)
target_link_libraries(random_games PRIVATE terramystica::rules)
