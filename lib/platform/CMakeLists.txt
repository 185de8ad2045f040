splinebake_module(platform
  SOURCES browser.cpp environment.cpp files.cpp parallel.cpp plugin.cpp terminal.cpp
  USES Threads::Threads
  PRIVATE ${CMAKE_DL_LIBS})
