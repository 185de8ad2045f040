splinebake_tests(runtime SOURCES allocation_test.cpp objects_test.cpp runtime_property_test.cpp runtime_test.cpp
  things_test.cpp world_file_test.cpp
  USES test_support)

set(examples ${PROJECT_SOURCE_DIR}/docs/examples)
add_executable(swarm ${examples}/swarm.c)
add_executable(growing_ball ${examples}/growing_ball.cpp)
foreach(example swarm growing_ball)
  target_link_libraries(${example} PRIVATE splinebake::runtime)
endforeach()
