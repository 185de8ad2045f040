splinebake_module(enclosure
  SOURCES agent_checks.cpp arena_fills.cpp bridges.cpp cells.cpp checks.cpp faces.cpp findings.cpp footprints.cpp
          gates.cpp leak_search.cpp leaks.cpp line_checks.cpp openings.cpp outline.cpp play_area.cpp thickness.cpp
  USES splinebake::level splinebake::ribbon
  PRIVATE fmt::fmt)
