find_program(NODE_PROGRAM node REQUIRED)

add_test(NAME structure.generated COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/generated.mjs ${PROJECT_BINARY_DIR})
add_test(NAME structure.layers COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/layers.mjs)
set_tests_properties(structure.generated structure.layers PROPERTIES LABELS structure)
