splinebake_module(geometry SOURCES path.cpp transform.cpp trig.cpp)
