find_program(NODE_PROGRAM node REQUIRED)

# Other people's programs, run on what we write. A missing one fails its test.
foreach(consumer validator schemas rapier platforms tracks models small manifold godot blender paint)
  add_test(NAME consumer.${consumer} COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/${consumer}.mjs)
  set_tests_properties(consumer.${consumer} PROPERTIES
    LABELS consumer TIMEOUT 600 ENVIRONMENT SPLINEBAKE=$<TARGET_FILE:splinebake>)
endforeach()

splinebake_tests(box2d LABEL consumer SOURCES box2d_test.cpp USES test_support box2d::box2d)
