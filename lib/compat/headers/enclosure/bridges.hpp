
namespace splinebake {

Bridges find_bridges(const Footprints& footprints, const WallUnion& united, double snap);
Bridges find_outer_bridges(const Footprints& footprints, const Faces& walls, double snap);

}  // namespace splinebake
