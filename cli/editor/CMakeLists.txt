find_package(PkgConfig REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)

file(GLOB page_files CONFIGURE_DEPENDS page/*)
add_custom_command(
  OUTPUT page_files.cpp
  COMMAND ${CMAKE_COMMAND} -D FOLDER=${CMAKE_CURRENT_SOURCE_DIR}/page -D OUTPUT=page_files.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake
  DEPENDS ${page_files} embed_page.cmake
  COMMENT "Embedding the editor's page"
  VERBATIM)

add_library(splinebake_editor OBJECT
  edit_command.cpp level_file.cpp live_layers.cpp server.cpp ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
target_include_directories(splinebake_editor PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(splinebake_editor PRIVATE splinebake::batch splinebake::query PkgConfig::HTTPLIB)
target_link_libraries(splinebake PRIVATE splinebake_editor)
