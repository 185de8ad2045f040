splinebake_module(bake
  SOURCES advice.cpp bake.cpp baked_level.cpp blocks.cpp clips.cpp collider_modes.cpp layers.cpp meshing.cpp recipe.cpp sealing.cpp shape_builder.cpp
  USES splinebake::enclosure
  PRIVATE splinebake::platform fmt::fmt)
