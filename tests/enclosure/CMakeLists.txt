splinebake_tests(enclosure SOURCES checks_test.cpp leak_property_test.cpp USES test_support)
