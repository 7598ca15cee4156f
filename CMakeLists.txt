cmake_minimum_required(VERSION 3.21)
project(terramystica LANGUAGES CXX)

option(TM_LTO "Link-time optimisation, where the compiler has it" OFF)
option(TM_PYTHON "Build the Python modules as well as the core" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(TM_LTO)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT has_lto LANGUAGES CXX)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ${has_lto})
else()
  # Set, not left undefined: pybind11 would otherwise add its own flags.
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
endif()

# GCC would spend a tenth of its time collecting garbage to stay within its usual 128 MB.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=786432>)

set(native "${CMAKE_CURRENT_SOURCE_DIR}/src/tm_native")
include("${native}/terramystica-config.cmake")
if(NOT MSVC)
  target_compile_options(terramystica_core PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                                                   $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endif()

if(NOT TM_PYTHON)
  return()
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
if(CMAKE_CROSSCOMPILING AND SKBUILD_SOABI)
  set(Python_SOABI "${SKBUILD_SOABI}")  # FindPython gives that of the Python that runs the build
endif()

set(public "${CMAKE_CURRENT_SOURCE_DIR}/python/terramystica/include")
file(GLOB cython_sources CONFIGURE_DEPENDS "${native}/bindings/*.px[di]" "${public}/*.pxd")
add_custom_command(
  OUTPUT _core.cpp
  COMMAND Python::Interpreter -m cython --cplus -3 --module-name terramystica._core
          -I "${public}" "${native}/bindings/_core.pyx" -o _core.cpp
  DEPENDS "${native}/bindings/_core.pyx" ${cython_sources}
  VERBATIM)
python_add_library(_core MODULE WITH_SOABI "${CMAKE_CURRENT_BINARY_DIR}/_core.cpp")
# As a target of its own, Cython need not wait for the core, which would leave it to run alone.
add_custom_target(core_source DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/_core.cpp")
add_dependencies(_core core_source)
target_include_directories(_core PRIVATE "${public}")
target_link_libraries(_core PRIVATE terramystica::core)
install(TARGETS _core DESTINATION terramystica COMPONENT modules)

file(GLOB sim_sources CONFIGURE_DEPENDS "${native}/bindings/sim_*.cpp")
find_package(pybind11 CONFIG REQUIRED)
pybind11_add_module(_sim OPT_SIZE ${sim_sources})
target_link_libraries(_sim PRIVATE terramystica::core)
# pybind11 asks the Python that runs the build, which is the wrong one when cross-compiling.
get_target_property(module_suffix _core SUFFIX)
set_target_properties(_sim PROPERTIES SUFFIX "${module_suffix}")
# Most of the compile time goes to pybind11 itself, so it is compiled once, and for size.
set_target_properties(_sim PROPERTIES UNITY_BUILD ON)
install(TARGETS _sim DESTINATION terramystica COMPONENT modules)
