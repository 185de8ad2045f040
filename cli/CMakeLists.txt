find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)

add_executable(splinebake
  arguments.cpp bake_command.cpp console.cpp convert_command.cpp main.cpp parser.cpp)
target_link_libraries(splinebake PRIVATE splinebake::batch CLI11::CLI11 spdlog::spdlog_header_only)
target_compile_definitions(splinebake PRIVATE SPLINEBAKE_VERSION="${PROJECT_VERSION}")
set_target_properties(splinebake PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
