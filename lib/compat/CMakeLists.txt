# The C++ interface of version 0.1, for programs that were written against it. Nothing else uses this folder.
set(headers ${CMAKE_CURRENT_BINARY_DIR}/include)
file(STRINGS released_headers.txt released)
list(TRANSFORM released PREPEND ${headers}/)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ../*.hpp)
add_custom_command(
  OUTPUT assembled.stamp
  BYPRODUCTS ${released}
  COMMAND ${CMAKE_COMMAND} -D OUTPUT=${headers} -P ${CMAKE_CURRENT_SOURCE_DIR}/assemble.cmake
  COMMAND ${CMAKE_COMMAND} -E touch assembled.stamp
  DEPENDS ${sources} assemble.cmake members.cmake released_headers.txt
  COMMENT "Assembling the headers of version 0.1"
  VERBATIM)

add_custom_target(splinebake_released_headers DEPENDS assembled.stamp)

add_library(splinebake_compat STATIC gltf_physics.cpp gltf_serialise.cpp jobs.cpp stages.cpp)
add_dependencies(splinebake_compat splinebake_released_headers)
target_compile_features(splinebake_compat PUBLIC cxx_std_20)
target_include_directories(splinebake_compat PUBLIC $<BUILD_INTERFACE:${headers}>)
target_link_libraries(splinebake_compat PUBLIC splinebake::runtime fmt::fmt PRIVATE splinebake_batch ${SPLINEBAKE_TINYGLTF})
set_property(GLOBAL APPEND PROPERTY SPLINEBAKE_MODULES splinebake_compat)
set_property(GLOBAL PROPERTY SPLINEBAKE_RELEASED_HEADERS ${headers})
splinebake_compile_quickly(splinebake_compat)

foreach(name platform geometry polygon ribbon level formats enclosure bake output batch query)
  add_library(splinebake_released_${name} INTERFACE)
  add_library(splinebake::${name} ALIAS splinebake_released_${name})
  target_link_libraries(splinebake_released_${name} INTERFACE splinebake_compat)
  set_target_properties(splinebake_released_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY SPLINEBAKE_MODULES splinebake_released_${name})
endforeach()
