find_program(NODE_PROGRAM node REQUIRED)

# Each engine plays the proving level. Godot 4 is in no package, so `make test-godot4` runs that one.
foreach(engine rapier circuit box2d phaser)
  add_test(NAME engine.${engine} COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/${engine}.mjs)
  set_tests_properties(engine.${engine} PROPERTIES
    LABELS consumer TIMEOUT 600 ENVIRONMENT SPLINEBAKE=$<TARGET_FILE:splinebake>)
endforeach()

add_executable(box2d_trials box2d_trials.cpp)
target_include_directories(box2d_trials PRIVATE ${PROJECT_SOURCE_DIR}/docs/examples)
target_link_libraries(box2d_trials PRIVATE box2d::box2d nlohmann_json::nlohmann_json)
splinebake_compile_quickly(box2d_trials)
