splinebake_tests(navigation SOURCES cost_test.cpp crowd_test.cpp door_test.cpp
  navigator_test.cpp navmesh_test.cpp path_property_test.cpp random_levels.cpp sight_test.cpp tangent_graph.cpp
  USES test_support)
