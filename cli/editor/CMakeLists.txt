add_library(splinebake_editor OBJECT
  drafts.cpp edit_command.cpp editing.cpp following.cpp level_file.cpp live_layers.cpp live_levels.cpp
  reading.cpp refusals.cpp swatches.cpp watched_files.cpp)
target_link_libraries(splinebake_editor PRIVATE splinebake_batch splinebake_image splinebake_query)
target_link_libraries(splinebake PRIVATE splinebake_editor)
splinebake_compile_quickly(splinebake_editor)

if(EMSCRIPTEN)
  target_sources(splinebake_editor PRIVATE site.cpp node_server.cpp)
  return()
endif()

# cpp-httplib installs a CMake package, but Debian's build of it has only a .pc file.
find_package(httplib CONFIG QUIET)
if(NOT TARGET httplib::httplib)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::HTTPLIB)
endif()

if(WIN32 OR SPLINEBAKE_STANDALONE)
  target_sources(splinebake_editor PRIVATE site.cpp server.cpp)
  set_source_files_properties(server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(splinebake_editor PRIVATE httplib::httplib)
  return()
endif()

# A system's cpp-httplib brings OpenSSL, whose start-up alone takes longer than a small bake.
# So only `edit` loads the server.
add_library(splinebake_server MODULE site.cpp server.cpp ${PROJECT_SOURCE_DIR}/lib/text/message.cpp)
target_include_directories(splinebake_server PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(splinebake_server PRIVATE fmt::fmt httplib::httplib Threads::Threads)
set_target_properties(splinebake_server PROPERTIES
  PREFIX "" OUTPUT_NAME splinebake-server LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(splinebake_editor PRIVATE
  SPLINEBAKE_SERVER_LIBRARY="splinebake-server${CMAKE_SHARED_MODULE_SUFFIX}")
add_dependencies(splinebake splinebake_server)
splinebake_compile_quickly(splinebake_server)

set(own_folder $ORIGIN)
if(APPLE)
  set(own_folder @loader_path)
endif()
file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(splinebake PROPERTIES
  BUILD_RPATH "${own_folder};$<TARGET_FILE_DIR:splinebake_server>"
  INSTALL_RPATH "${own_folder}/${to_libraries}/splinebake")
