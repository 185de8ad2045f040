find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)

add_library(splinebake_options STATIC options.cpp)
target_link_libraries(splinebake_options PUBLIC splinebake::batch)
target_compile_definitions(splinebake_options PUBLIC SPLINEBAKE_VERSION="${PROJECT_VERSION}")

add_executable(splinebake
  build.cpp config.cpp console.cpp convert_command.cpp main.cpp parser.cpp preview_command.cpp query_command.cpp
  watch.cpp)
# Header-only where there is a choice: each shared library adds to the start of every run.
target_link_libraries(splinebake PRIVATE splinebake_options splinebake::query CLI11::CLI11 spdlog::spdlog_header_only)
target_include_directories(splinebake SYSTEM PRIVATE ${TOMLPLUSPLUS_INCLUDE_DIR})
# Sanitizers bring their own operator new.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT SPLINEBAKE_SANITIZE AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_sources(splinebake PRIVATE ${PROJECT_SOURCE_DIR}/lib/platform/huge_pages.cpp)
endif()
add_executable(splinebake::splinebake ALIAS splinebake)
set_target_properties(splinebake PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_subdirectory(editor)
add_subdirectory(packaging)
