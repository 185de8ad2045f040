splinebake_tests(bake SOURCES stroke_property_test.cpp USES test_support)
