splinebake_tests(bake
  SOURCES drawing_test.cpp game_test.cpp height_test.cpp mask_test.cpp settings_test.cpp stroke_property_test.cpp
          sweep_property_test.cpp
  USES test_support)
