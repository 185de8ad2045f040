add_executable(bench_peers EXCLUDE_FROM_ALL peers.cpp)
target_link_libraries(bench_peers PRIVATE test_support splinebake_query box2d::box2d)
add_executable(bench_moves EXCLUDE_FROM_ALL moves.cpp)
target_link_libraries(bench_moves PRIVATE splinebake_platform splinebake::runtime)
