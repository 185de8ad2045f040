find_package(GTest REQUIRED)
include(GoogleTest)

# splinebake_tests(NAME SOURCES ... USES ... [LABEL unit]) defines the GoogleTest program NAME_tests.
function(splinebake_tests name)
  cmake_parse_arguments(TESTS "" "LABEL" "SOURCES;USES" ${ARGN})
  if(NOT TESTS_LABEL)
    set(TESTS_LABEL unit)
  endif()
  add_executable(${name}_tests ${TESTS_SOURCES})
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_tests PRIVATE SPLINEBAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_tests PRIVATE ${TESTS_USES} GTest::gtest_main)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${TESTS_LABEL})
endfunction()

add_subdirectory(support)
add_subdirectory(geometry)
add_subdirectory(polygon)
