foreach(way deb fetch)
  add_test(NAME packaging.${way}
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/use.sh ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(packaging.${way} PROPERTIES LABELS packaging TIMEOUT 3000 COST 1000)
endforeach()
