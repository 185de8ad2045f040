# The library that a game links. It uses the standard library alone, so this folder is also a project by itself.
cmake_minimum_required(VERSION 3.22)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(splinebake_runtime CXX)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS [a-z]*.cpp)
list(FILTER sources EXCLUDE REGEX "/CMakeFiles/")
add_library(splinebake_runtime STATIC ${sources})
add_library(splinebake::runtime ALIAS splinebake_runtime)
target_compile_features(splinebake_runtime PUBLIC cxx_std_20)
target_compile_definitions(splinebake_runtime PRIVATE SB_EXPORTS)
target_include_directories(splinebake_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set_target_properties(splinebake_runtime PROPERTIES EXPORT_NAME runtime POSITION_INDEPENDENT_CODE ON)
# In a unity build too, a game that never asks for a path links none of this.
file(GLOB navigation navigation/*.cpp)
file(GLOB crowd crowd/*.cpp)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP queries)
set_source_files_properties(${navigation} PROPERTIES UNITY_GROUP navigation)
set_source_files_properties(${crowd} PROPERTIES UNITY_GROUP crowd)
set_target_properties(splinebake_runtime PROPERTIES UNITY_BUILD_MODE GROUP)
if(EMSCRIPTEN)
  # A web game downloads all of it, so only what runs for each agent in each frame is not made as small as can be.
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -Oz)
  set_source_files_properties(parity.cpp sweep.cpp crowd/crowd.cpp navigation/funnel.cpp navigation/wave.cpp
    PROPERTIES COMPILE_OPTIONS -Os)
endif()
if(NOT MSVC)
  # Fused multiply-add rounds differently, and the exact predicates rest on how products round.
  target_compile_options(splinebake_runtime PRIVATE -ffp-contract=off)
endif()
