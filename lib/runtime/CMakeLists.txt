# The library that a game links. It uses the standard library alone, and no other module.
add_library(splinebake_runtime STATIC c_interface.cpp contacts.cpp edge_index.cpp exact.cpp parity.cpp rescue.cpp sweep.cpp world.cpp)
add_library(splinebake::runtime ALIAS splinebake_runtime)
target_compile_features(splinebake_runtime PUBLIC cxx_std_20)
target_include_directories(splinebake_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set_target_properties(splinebake_runtime PROPERTIES EXPORT_NAME runtime POSITION_INDEPENDENT_CODE ON)
