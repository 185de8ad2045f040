splinebake_tests(geometry SOURCES geometry_test.cpp USES splinebake_geometry)
