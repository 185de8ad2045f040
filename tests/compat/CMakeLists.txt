splinebake_tests(compat SOURCES released_test.cpp USES splinebake::batch splinebake::query)
