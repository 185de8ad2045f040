splinebake_tests(enclosure SOURCES checks_test.cpp flat_verdict_test.cpp leak_property_test.cpp random_arena.cpp verdict_property_test.cpp verdict_test.cpp
  USES test_support splinebake_query)
