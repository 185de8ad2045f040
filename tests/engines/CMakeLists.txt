find_program(NODE_PROGRAM node REQUIRED)

# Each engine plays the proving level. Godot 4 is in no package, so `make test-godot4` runs that one.
foreach(engine rapier)
  add_test(NAME engine.${engine} COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/${engine}.mjs)
  set_tests_properties(engine.${engine} PROPERTIES
    LABELS consumer TIMEOUT 600 ENVIRONMENT SPLINEBAKE=$<TARGET_FILE:splinebake>)
endforeach()
