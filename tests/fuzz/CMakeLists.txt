option(SPLINEBAKE_FUZZ "Build the libFuzzer targets; needs clang and SPLINEBAKE_SANITIZE=fuzzer-no-link,..." OFF)
if(NOT SPLINEBAKE_FUZZ)
  # Never built: it gives the linter a way to compile them.
  file(GLOB fuzz_sources *.cpp)
  add_library(fuzz_sources OBJECT EXCLUDE_FROM_ALL ${fuzz_sources})
  target_include_directories(fuzz_sources PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(fuzz_sources PRIVATE splinebake_load splinebake_output)
  # Each has the same entry point, which needs a name of its own in a batch.
  set_target_properties(fuzz_sources PROPERTIES UNITY_BUILD_UNIQUE_ID LLVMFuzzerTestOneInput)
  return()
endif()

add_custom_target(fuzzers)

# splinebake_fuzzer(NAME LIBRARY...) builds NAME.cpp as the libFuzzer program fuzz_NAME.
function(splinebake_fuzzer name)
  add_executable(fuzz_${name} ${name}.cpp)
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endfunction()

foreach(name path_data css xml svg json bake colliders glb)
  splinebake_fuzzer(${name} splinebake_load)
endforeach()
splinebake_fuzzer(model splinebake_gltf)
splinebake_fuzzer(world splinebake::runtime)
