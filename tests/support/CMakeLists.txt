find_package(GEOS REQUIRED)

add_library(test_support STATIC geos.cpp)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_support PUBLIC splinebake::polygon GEOS::geos_c)
