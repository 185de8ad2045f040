splinebake_module(platform SOURCES environment.cpp files.cpp parallel.cpp terminal.cpp USES Threads::Threads)
