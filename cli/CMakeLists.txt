find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)

add_library(splinebake_options STATIC options.cpp)
target_link_libraries(splinebake_options PUBLIC splinebake_batch)
target_compile_definitions(splinebake_options PUBLIC SPLINEBAKE_VERSION="${PROJECT_VERSION}")

# The cache knows the program by its sources and toolchain. CMake hashes them, so this works in a cross build too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/lib/*.*pp ${PROJECT_SOURCE_DIR}/lib/*.h ${PROJECT_SOURCE_DIR}/lib/*.txt *.*pp *.txt)
list(FILTER sources EXCLUDE REGEX "/\\.")
list(APPEND sources CMakeLists.txt)
string(SHA256 toolchain "${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR} ${CMAKE_CXX_COMPILER_ID} \
  ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_CXX_FLAGS} ${fmt_VERSION} ${nlohmann_json_VERSION}")
list(JOIN sources "\n" lines)
file(CONFIGURE OUTPUT identity.txt CONTENT "@toolchain@\n@lines@\n" @ONLY)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_command(
  OUTPUT build_identity.cpp
  COMMAND ${CMAKE_COMMAND} -D ROOT=${PROJECT_SOURCE_DIR} -D LIST=identity.txt -D OUTPUT=build_identity.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/build_identity.cmake
  DEPENDS ${sources} ${CMAKE_CURRENT_BINARY_DIR}/identity.txt build_identity.cmake
  COMMENT "Hashing the sources"
  VERBATIM)

add_executable(splinebake
  build.cpp config.cpp console.cpp convert_command.cpp godot_command.cpp inkscape_command.cpp main.cpp parser.cpp preview_command.cpp
  query_command.cpp watch.cpp ${CMAKE_CURRENT_BINARY_DIR}/build_identity.cpp)

# splinebake_embed(FOLDER FUNCTION PATTERN...)
function(splinebake_embed folder function)
  cmake_path(ABSOLUTE_PATH folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${folder} ${patterns})
  list(JOIN files "," names)
  list(TRANSFORM files PREPEND ${folder}/)
  add_custom_command(
    OUTPUT ${function}.cpp
    COMMAND ${CMAKE_COMMAND} -D FOLDER=${folder} -D NAMES=${names} -D FUNCTION=${function}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS ${files} embed.cmake
    COMMENT "Embedding ${folder}"
    VERBATIM)
  target_sources(splinebake PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()
splinebake_embed(editor/page page_files *.html *.css *.js */*.js)
splinebake_embed(inkscape inkscape_files *.inx *.py)
splinebake_embed(${PROJECT_SOURCE_DIR}/lib/bindings/godot godot_files *.gd)

include(editor/packages.cmake)
splinebake_fetch_packages()
splinebake_embed(${editor_packages}/page package_files *.js */*.js)
splinebake_embed(${PROJECT_SOURCE_DIR}/lib/bindings/javascript binding_files *.js)

# Header-only where there is a choice: each shared library adds to the start of every run.
target_link_libraries(splinebake PRIVATE splinebake_options splinebake_query CLI11::CLI11 spdlog::spdlog_header_only)
target_include_directories(splinebake SYSTEM PRIVATE ${TOMLPLUSPLUS_INCLUDE_DIR})
# Sanitizers bring their own operator new.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT SPLINEBAKE_SANITIZE AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_sources(splinebake PRIVATE ${PROJECT_SOURCE_DIR}/lib/platform/huge_pages.cpp)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/lib/platform/huge_pages.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
add_executable(splinebake::splinebake ALIAS splinebake)
set_target_properties(splinebake PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# This one changes with every source.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/build_identity.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
splinebake_compile_quickly(splinebake)
splinebake_compile_quickly(splinebake_options)
add_subdirectory(editor)
add_subdirectory(packaging)
