splinebake_module(query
  SOURCES answer.cpp baked_file.cpp load.cpp
  USES splinebake::bake splinebake::formats splinebake::runtime
  PRIVATE splinebake::output splinebake::platform nlohmann_json::nlohmann_json ${SPLINEBAKE_TINYGLTF})
