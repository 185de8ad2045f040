find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

splinebake_module(batch
  SOURCES batch.cpp depfile.cpp inputs.cpp job.cpp sniff.cpp stamp.cpp summary.cpp
  USES splinebake::formats splinebake::output splinebake::platform
  PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(splinebake_batch SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
