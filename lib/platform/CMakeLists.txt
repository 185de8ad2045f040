splinebake_module(platform SOURCES browser.cpp environment.cpp files.cpp parallel.cpp terminal.cpp USES Threads::Threads)
