splinebake_tests(cli LABEL cli SOURCES bake_test.cpp shell.cpp USES test_support)
add_dependencies(cli_tests splinebake)
target_compile_definitions(cli_tests PRIVATE SPLINEBAKE_PROGRAM="$<TARGET_FILE:splinebake>")
