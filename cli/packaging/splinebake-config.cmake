# Gives the program splinebake::splinebake, the shared library splinebake::library, the static splinebake::runtime and
# splinebake_add_levels(), which need no other package.
# The component "baker" adds the C++ libraries of version 0.1, such as splinebake::bake, which need its dependencies.
include("${CMAKE_CURRENT_LIST_DIR}/splinebake-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/splinebake-levels.cmake")

if(splinebake_FIND_COMPONENTS MATCHES "baker")
  include(CMakeFindDependencyMacro)
  foreach(package Threads fmt nlohmann_json Iconv tinyxml2 ZLIB)
    find_dependency(${package})
  endforeach()
  include("${CMAKE_CURRENT_LIST_DIR}/splinebake-baker-targets.cmake")
  if(NOT TARGET splinebake::splinebake_tinygltf)
    find_dependency(TinyGLTF)
  endif()
endif()
