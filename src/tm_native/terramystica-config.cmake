# Static libraries compiled from the sources beside this file:
#   terramystica::core    everything but the Python bindings
#   terramystica::rules   boards and rules alone, without the bots and batches
# They need no -march flag: the core picks its instructions at run time.
if(TARGET terramystica::core)
  return()
endif()

find_package(Threads REQUIRED)

function(terramystica_library name)
  set(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  list(TRANSFORM ARGN REPLACE "(.+)" "${root}/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(target terramystica_${name})
  add_library(${target} STATIC ${sources})
  add_library(terramystica::${name} ALIAS ${target})
  target_include_directories(${target} PUBLIC "${root}")
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(MSVC)
    # The action table is computed at compile time, in more steps than the default allows.
    target_compile_options(${target} PUBLIC /constexpr:steps10000000 /utf-8 /bigobj)
  endif()
endfunction()

terramystica_library(core board rules search sim training)
target_link_libraries(terramystica_core PUBLIC Threads::Threads)

terramystica_library(rules board rules)
set_target_properties(terramystica_rules PROPERTIES EXCLUDE_FROM_ALL ON)
# The action table and the standard headers are most of the work in an unoptimised build.
target_precompile_headers(terramystica_rules PRIVATE "${CMAKE_CURRENT_LIST_DIR}/rules/game.hpp")
