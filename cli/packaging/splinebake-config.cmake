# Gives the program splinebake::splinebake, the shared library splinebake::library, the static splinebake::runtime and
# splinebake_add_levels(), which need no other package.
include("${CMAKE_CURRENT_LIST_DIR}/splinebake-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/splinebake-levels.cmake")
