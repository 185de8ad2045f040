splinebake_module(polygon
  SOURCES chains.cpp convex.cpp delaunay.cpp edge_tree.cpp grid.cpp region.cpp snap_round.cpp triangulate.cpp window.cpp
  USES splinebake::geometry)
