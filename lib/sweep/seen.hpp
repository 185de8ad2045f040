#pragma once

#include "sweep/solid_builder.hpp"

namespace splinebake {

/// Adds a sweep as it is seen. Normals are smooth along the line, and creased where the section turns by 30 degrees or
/// more. u is the distance along the line times `u_scale`, and v runs in metres round the section.
void add_seen_sweep(const Tubes& tubes, const SweptSection& section, Stance stance, const LatticePlacement& placement,
                    double u_scale, TriangleMesh& mesh);

}  // namespace splinebake
