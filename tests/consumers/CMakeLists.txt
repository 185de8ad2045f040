find_program(NODE_PROGRAM node REQUIRED)

# Other people's programs, run on what we write.
foreach(consumer validator schemas)
  add_test(NAME consumer.${consumer} COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/${consumer}.mjs)
  set_tests_properties(consumer.${consumer} PROPERTIES
    LABELS consumer TIMEOUT 600 ENVIRONMENT SPLINEBAKE=$<TARGET_FILE:splinebake>)
endforeach()
