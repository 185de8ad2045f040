splinebake_module(output
  SOURCES gltf/document.cpp gltf/layout.cpp gltf/names.cpp gltf/physics.cpp gltf/scene.cpp gltf/serialise.cpp
          gltf/slab.cpp gltf/write.cpp outline_file.cpp preview.cpp report.cpp text.cpp
  USES splinebake::bake fmt::fmt
  PRIVATE splinebake::platform nlohmann_json::nlohmann_json ${SPLINEBAKE_TINYGLTF})
target_compile_definitions(splinebake_output PRIVATE SPLINEBAKE_VERSION="${PROJECT_VERSION}")
