splinebake_tests(cli LABEL cli SOURCES bake_test.cpp build_test.cpp check_test.cpp shell.cpp USES test_support)
add_dependencies(cli_tests splinebake swarm growing_ball)
target_compile_definitions(cli_tests PRIVATE
  SPLINEBAKE_PROGRAM="$<TARGET_FILE:splinebake>" SPLINEBAKE_EXAMPLES="$<TARGET_FILE_DIR:swarm>")
