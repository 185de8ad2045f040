find_package(GEOS REQUIRED)

add_library(test_support STATIC baking.cpp geos.cpp glb.cpp looks.cpp space.cpp)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_support PUBLIC splinebake_batch GEOS::geos_c nlohmann_json::nlohmann_json)
