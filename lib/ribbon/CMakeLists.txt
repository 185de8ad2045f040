splinebake_module(ribbon
  SOURCES dashes.cpp fill.cpp sampling.cpp sheet.cpp strip_outline.cpp stroker.cpp surface.cpp tiling.cpp
  USES splinebake::polygon)
