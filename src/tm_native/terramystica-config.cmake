# Defines terramystica::core, a static library compiled from the sources beside this file.
# It needs no Python, and no -march flag: the core picks its instructions at run time.
if(TARGET terramystica::core)
  return()
endif()

find_package(Threads REQUIRED)
file(GLOB_RECURSE terramystica_sources CONFIGURE_DEPENDS
     "${CMAKE_CURRENT_LIST_DIR}/board/*.cpp" "${CMAKE_CURRENT_LIST_DIR}/rules/*.cpp"
     "${CMAKE_CURRENT_LIST_DIR}/search/*.cpp" "${CMAKE_CURRENT_LIST_DIR}/sim/*.cpp")
add_library(terramystica_core STATIC ${terramystica_sources})
add_library(terramystica::core ALIAS terramystica_core)
target_include_directories(terramystica_core PUBLIC "${CMAKE_CURRENT_LIST_DIR}")
target_compile_features(terramystica_core PUBLIC cxx_std_20)
target_link_libraries(terramystica_core PUBLIC Threads::Threads)
set_target_properties(terramystica_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(MSVC)
  # The action table is computed at compile time, in more steps than the default allows.
  target_compile_options(terramystica_core PUBLIC /constexpr:steps10000000 /utf-8 /bigobj)
endif()
