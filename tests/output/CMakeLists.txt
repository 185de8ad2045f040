splinebake_tests(output SOURCES engines_test.cpp flat_test.cpp gltf_test.cpp USES test_support)
