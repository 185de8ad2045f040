target_sources(splinebake PRIVATE edit_command.cpp)
