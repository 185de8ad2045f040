splinebake_tests(bake
  SOURCES bevel_test.cpp bodies_test.cpp corners_test.cpp cutout_test.cpp drawing_test.cpp game_test.cpp height_test.cpp joined_test.cpp stacking_test.cpp layers_test.cpp mask_test.cpp mix_property_test.cpp random_mix.cpp
          road_test.cpp road_property_test.cpp settings_test.cpp skin_test.cpp stroke_property_test.cpp sweep_property_test.cpp
  USES test_support nlohmann_json::nlohmann_json)
