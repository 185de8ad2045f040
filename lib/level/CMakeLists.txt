splinebake_module(level SOURCES level.cpp USES splinebake::geometry)
