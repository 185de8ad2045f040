splinebake_tests(library SOURCES library_test.cpp USES test_support splinebake::library)
add_executable(bake_in_memory ${PROJECT_SOURCE_DIR}/docs/examples/bake_in_memory.c)
target_link_libraries(bake_in_memory PRIVATE splinebake::library)
