splinebake_module(bake
  SOURCES advice.cpp bake.cpp baked_level.cpp clips.cpp layers.cpp meshing.cpp recipe.cpp shape_builder.cpp
  USES splinebake::level splinebake::ribbon
  PRIVATE splinebake::platform fmt::fmt)
