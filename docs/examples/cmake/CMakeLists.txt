cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES C CXX)

set(SPLINEBAKE_URL "" CACHE STRING "A git repository to build splinebake from; empty uses the installed one")
if(SPLINEBAKE_URL)
  include(FetchContent)
  FetchContent_Declare(splinebake GIT_REPOSITORY ${SPLINEBAKE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(splinebake)
else()
  find_package(splinebake REQUIRED)
endif()

file(GLOB levels CONFIGURE_DEPENDS levels/*.svg levels/*.json)
splinebake_add_levels(levels LEVELS ${levels} OUTPUT_DIRECTORY assets OPTIONS --strict)

add_executable(game ../swarm.c )
target_link_libraries(game PRIVATE splinebake::runtime)
