splinebake_tests(library SOURCES library_test.cpp USES test_support splinebake::library)
add_executable(bake_in_memory ${PROJECT_SOURCE_DIR}/docs/examples/bake_in_memory.c)
target_link_libraries(bake_in_memory PRIVATE splinebake::library)
if(SPLINEBAKE_SANITIZE)
  # The library then needs the sanitizers' support for C++, which only the C++ compiler links.
  set_target_properties(bake_in_memory PROPERTIES LINKER_LANGUAGE CXX)
endif()
