splinebake_tests(bake SOURCES drawing_test.cpp mask_test.cpp settings_test.cpp stroke_property_test.cpp USES test_support)
