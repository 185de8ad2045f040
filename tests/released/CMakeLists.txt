splinebake_tests(released SOURCES released_test.cpp USES splinebake_load)
