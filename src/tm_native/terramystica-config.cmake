# Static libraries compiled from the sources beside this file:
#   terramystica::core    everything but the Python bindings
#   terramystica::rules   boards and rules alone, without notation, bots and batches
# They need no -march flag: the core picks its instructions at run time.
if(TARGET terramystica::core)
  return()
endif()

find_package(Threads REQUIRED)

# Each file that includes the engine compiles much of it again, so files are compiled in units.
# Within one, even their private names must differ. Files for other instructions stay apart.
function(terramystica_unit target unit pattern)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "/(${pattern})[.]cpp$")
  if(NOT unit MATCHES "_avx2$")
    list(FILTER sources EXCLUDE REGEX "_avx2[.]cpp$")
  endif()
  if(sources)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
  endif()
endfunction()

function(terramystica_library name)
  set(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  list(TRANSFORM ARGN REPLACE "(.+)" "${root}/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(target terramystica_${name})
  add_library(${target} STATIC ${sources})
  add_library(terramystica::${name} ALIAS ${target})
  target_include_directories(${target} PUBLIC "${root}")
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON
                                             UNITY_BUILD_MODE GROUP)
  terramystica_unit(${target} rules "(board|rules|rules/explain|rules/validate)/[^/]+")
  terramystica_unit(${target} traced "rules/(traced|recorded)")
  terramystica_unit(${target} notation "notation/[^/]+")
  terramystica_unit(${target} search "search/[^/]+|search/net/weights|version1/network")
  terramystica_unit(${target} judge "search/judge|version1/learned")
  terramystica_unit(${target} judge_avx2 "(judge|learned)_avx2")
  terramystica_unit(${target} sim "(sim|training)/[^/]+")
  terramystica_unit(${target} observation "sim/observation/[^/]+")
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_precompile_headers(${target} PRIVATE "${root}/precompiled.hpp")
  endif()
  if(MSVC)
    # The action table is computed at compile time, in more steps than the default allows.
    target_compile_options(${target} PUBLIC /constexpr:steps10000000 /utf-8 /bigobj)
  endif()
endfunction()

terramystica_library(core board rules notation search sim training)
target_link_libraries(terramystica_core PUBLIC Threads::Threads)

terramystica_library(rules board rules)
set_target_properties(terramystica_rules PROPERTIES EXCLUDE_FROM_ALL ON)
