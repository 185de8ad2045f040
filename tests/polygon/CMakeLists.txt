splinebake_tests(polygon SOURCES region_test.cpp USES test_support)
