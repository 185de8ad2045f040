splinebake_module(enclosure
  SOURCES agent_checks.cpp arena_fills.cpp bridges.cpp cells.cpp checks.cpp end_gaps.cpp faces.cpp findings.cpp
          footprints.cpp frames.cpp gates.cpp heights.cpp islands.cpp leak_search.cpp leaks.cpp line_checks.cpp locate.cpp
          loose_ends.cpp openings.cpp outline.cpp play_area.cpp snap.cpp spines.cpp tails.cpp thickness.cpp verdict.cpp
  USES splinebake::level splinebake::ribbon
  PRIVATE fmt::fmt)
