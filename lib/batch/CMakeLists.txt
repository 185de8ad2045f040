splinebake_module(batch
  SOURCES job.cpp summary.cpp
  USES splinebake::formats splinebake::output splinebake::platform
  PRIVATE fmt::fmt)
