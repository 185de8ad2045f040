splinebake_module(platform SOURCES files.cpp parallel.cpp terminal.cpp USES Threads::Threads)
