# libsplinebake: the core and the runtime behind one C header, and nothing else exported.
if(EMSCRIPTEN)
  # There it is a part of the JavaScript binding.
  return()
endif()
add_library(splinebake_library SHARED c_interface.cpp callback_files.cpp result.cpp $<TARGET_OBJECTS:splinebake_runtime>)
add_library(splinebake::library ALIAS splinebake_library)
target_compile_definitions(splinebake_library PRIVATE SB_EXPORTS SPLINEBAKE_VERSION="${PROJECT_VERSION}")
target_include_directories(splinebake_library PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib/runtime/include>)
target_link_libraries(splinebake_library PRIVATE splinebake_pipeline)
set_target_properties(splinebake_library PROPERTIES
  OUTPUT_NAME splinebake EXPORT_NAME library VERSION ${PROJECT_VERSION} SOVERSION 0
  CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
splinebake_compile_quickly(splinebake_library)
if(WIN32)
  # C# looks for splinebake.dll.
  set_target_properties(splinebake_library PROPERTIES PREFIX "")
elseif(APPLE AND SPLINEBAKE_STANDALONE)
  # There all else is compiled as hidden.
elseif(APPLE)
  target_link_options(splinebake_library PRIVATE "LINKER:-exported_symbol,_sb_*")
else()
  target_link_options(splinebake_library PRIVATE "LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()
