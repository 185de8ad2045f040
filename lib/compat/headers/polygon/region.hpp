
namespace splinebake {

inline Rings resolve(const Rings& rings, Inside inside, Grid grid, std::vector<GridPoint>* seams = nullptr) {
    return polygon_boolean(rings, inside, grid, seams);
}

}  // namespace splinebake
