splinebake_tests(output SOURCES gltf_test.cpp USES test_support)
