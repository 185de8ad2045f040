# splinebake_module(NAME SOURCES ... [USES ...] [PRIVATE ...]) defines the library splinebake::NAME.
function(splinebake_module name)
  cmake_parse_arguments(MODULE "" "" "SOURCES;USES;PRIVATE" ${ARGN})
  add_library(splinebake_${name} STATIC ${MODULE_SOURCES})
  add_library(splinebake::${name} ALIAS splinebake_${name})
  target_compile_features(splinebake_${name} PUBLIC cxx_std_20)
  target_include_directories(splinebake_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib>)
  target_link_libraries(splinebake_${name} PUBLIC ${MODULE_USES} PRIVATE ${MODULE_PRIVATE})
endfunction()

# A module uses only those above it.
add_subdirectory(platform)
add_subdirectory(geometry)
add_subdirectory(polygon)
add_subdirectory(ribbon)
add_subdirectory(level)
add_subdirectory(formats)
add_subdirectory(bake)
add_subdirectory(output)
