# Sets SPLINEBAKE_TINYGLTF to a target for tinygltf. Debian builds it as a library. Upstream, it is one header, which we
# compile ourselves: its optional library would bring a second copy of nlohmann/json.
find_package(TinyGLTF CONFIG QUIET)
if(TARGET TinyGLTF::TinyGLTF)
  set(SPLINEBAKE_TINYGLTF TinyGLTF::TinyGLTF)
  return()
endif()

find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h HINTS ${TinyGLTF_DIR}/../../../include PATH_SUFFIXES tinygltf REQUIRED)
file(CONFIGURE OUTPUT tinygltf.cpp CONTENT [[
#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_INCLUDE_JSON
#include <nlohmann/json.hpp>
#include <tiny_gltf.h>
]])
splinebake_module(tinygltf SOURCES ${CMAKE_CURRENT_BINARY_DIR}/tinygltf.cpp PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(splinebake_tinygltf SYSTEM PUBLIC $<BUILD_INTERFACE:${TINYGLTF_INCLUDE_DIR}>)
# Images are embedded as they came, and never decoded.
target_compile_definitions(splinebake_tinygltf PUBLIC TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
set(SPLINEBAKE_TINYGLTF splinebake_tinygltf)
