# splinebake_add_levels(TARGET LEVELS file... [OUTPUT_DIRECTORY folder] [BASE_DIRECTORY folder] [OPTIONS flag...])
#
# Adds a target, built by default, that bakes each level to a .glb and does so again when a file that it uses changes.
# Outputs go to OUTPUT_DIRECTORY (the current binary folder), mirroring the tree under BASE_DIRECTORY if that is given.
cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

function(splinebake_add_levels target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "OUTPUT_DIRECTORY;BASE_DIRECTORY" "LEVELS;OPTIONS")
  get_filename_component(folder "${ARG_OUTPUT_DIRECTORY}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  set(outputs)
  foreach(level IN LISTS ARG_LEVELS ARG_UNPARSED_ARGUMENTS)
    get_filename_component(level "${level}" ABSOLUTE)
    get_filename_component(name "${level}" NAME)
    if(ARG_BASE_DIRECTORY)
      get_filename_component(base "${ARG_BASE_DIRECTORY}" ABSOLUTE)
      file(RELATIVE_PATH name "${base}" "${level}")
    endif()
    cmake_path(REPLACE_EXTENSION name LAST_ONLY .glb)
    set(output "${folder}/${name}")
    if(output IN_LIST outputs)
      message(FATAL_ERROR "Two levels would both be baked to ${output}; rename one, or give a BASE_DIRECTORY")
    endif()
    set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.levels/${name}.d")
    add_custom_command(
      OUTPUT "${output}"
      COMMAND splinebake::splinebake bake "${level}" -o "${output}" --depfile "${depfile}" ${ARG_OPTIONS}
      DEPENDS "${level}" splinebake::splinebake
      DEPFILE "${depfile}"
      COMMENT "Baking ${name}"
      VERBATIM)
    list(APPEND outputs "${output}")
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
endfunction()

cmake_policy(POP)
