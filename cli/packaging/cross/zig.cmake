# Cross-compiles with Zig's clang and the C and C++ libraries that it carries. The environment's ZIG is the program.
# Set CMAKE_SYSTEM_NAME and ZIG_TARGET, such as Windows and x86_64-windows-gnu.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG_TARGET)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${ZIG_TARGET})
set(CMAKE_C_COMPILER $ENV{ZIG} cc -target ${ZIG_TARGET})
set(CMAKE_CXX_COMPILER $ENV{ZIG} c++ -target ${ZIG_TARGET})
set(CMAKE_AR $ENV{ZIG} CACHE FILEPATH "")
foreach(language C CXX)
  # ar only adds, so an object that is no longer built would stay in the library.
  set(CMAKE_${language}_CREATE_STATIC_LIBRARY "<CMAKE_COMMAND> -E rm -f <TARGET>" "<CMAKE_AR> ar rcs <TARGET> <OBJECTS>")
  # Zig builds its libraries once for each mix of -O and -s, so even CMake's trial programs get both.
  set(CMAKE_${language}_FLAGS_INIT "-O2 -s -fvisibility=hidden -ffunction-sections -fdata-sections")
endforeach()
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
# Nothing is installed, so nothing is renamed.
set(CMAKE_INSTALL_NAME_TOOL true CACHE FILEPATH "")
set(CMAKE_SKIP_RPATH ON)
set(CMAKE_BUILD_WITH_INSTALL_NAME_DIR ON)
set(CMAKE_INSTALL_NAME_DIR @rpath)
