find_program(NODE_PROGRAM node REQUIRED)

foreach(part structure json_source same_reading server browser)
  add_test(NAME editor.${part} COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/${part}.mjs)
  set_tests_properties(editor.${part} PROPERTIES
    LABELS editor TIMEOUT 600 ENVIRONMENT SPLINEBAKE=$<TARGET_FILE:splinebake>)
endforeach()
