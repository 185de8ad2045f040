#include "ribbon/tiling.hpp"

#include "polygon/region.hpp"
#include "ribbon/sheet.hpp"

namespace splinebake {
namespace {

/// Widths. Two triangles show a texture well enough on a cell whose sides differ by less.
constexpr double fair_mismatch = 0.15;
constexpr double most_slices = 16;
constexpr std::size_t most_groups = 64;

/// Each side's tip lies its own share of the way along the cell.
Rib rib_between(const Rib& a, const Rib& b, double share, double left_share, double right_share) {
    return {lerp(a.left, b.left, left_share), lerp(a.right, b.right, right_share), lerp(a.centre, b.centre, share),
            static_cast<float>(lerp(a.distance, b.distance, share)), static_cast<float>(lerp(a.z, b.z, share))};
}

double width_of(const Rib& rib) { return length(rib.left - rib.right); }

/// Adds `a`, and what slices the cell from there to `b` needs.
void add_slices(const Rib& a, const Rib& b, std::vector<Rib>& ribs) {
    ribs.push_back(a);
    const double mismatch = length((b.left - a.left) - (b.right - a.right));
    const double fair = fair_mismatch * std::min(width_of(a), width_of(b));
    if (a.centre == b.centre || mismatch <= fair) return;
    const int slices = static_cast<int>(mismatch > most_slices * fair ? most_slices : std::ceil(mismatch / fair));
    for (int slice = 1; slice < slices; ++slice) {
        const double share = static_cast<double>(slice) / slices;
        ribs.push_back(rib_between(a, b, share, share, share));
    }
}

/// Likewise, with a square rib near each slanting one, so that the slant's effect ends there.
void add_cell(const Rib& a, const Rib& b, std::vector<Rib>& ribs) {
    const double size = length(b.centre - a.centre);
    const Vec2 along = normalized(b.centre - a.centre);
    const auto place = [&](Vec2 point) { return dot(point - a.centre, along); };
    const auto margin = [&](const Rib& rib) {
        const double slant =
            std::max(std::abs(dot(rib.left - rib.centre, along)), std::abs(dot(rib.right - rib.centre, along)));
        return slant > fair_mismatch * width_of(rib) ? 1.5 * slant : 0;
    };
    Rib latest = a;
    if (margin(a) + margin(b) < 0.99 * size) {
        for (const double distance : {margin(a), size - margin(b)}) {
            if (distance == 0 || distance == size) continue;
            const auto share = [&](Vec2 from, Vec2 to) { return (distance - place(from)) / (place(to) - place(from)); };
            const Rib square = rib_between(a, b, distance / size, share(a.left, b.left), share(a.right, b.right));
            add_slices(latest, square, ribs);
            latest = square;
        }
    }
    add_slices(latest, b, ribs);
}

Rib last_rib_of_lap(const Strip& strip) {
    Rib rib = strip.ribs.front();
    rib.distance = strip.length;
    return rib;
}

bool is_too_short_to_split(const Strip& strip) {
    double path = 0;
    for (std::size_t rib = 1; rib < strip.ribs.size(); ++rib)
        path += length(strip.ribs[rib].centre - strip.ribs[rib - 1].centre);
    return strip.ribs.size() < 3 || path < 2 * width_of(strip.ribs[strip.ribs.size() / 2]);
}

/// Halves whatever overlaps itself. Returns false once there are too many groups.
bool split(std::vector<Strip> strips, Grid grid, std::vector<std::vector<Strip>>& groups) {
    const std::optional<Sheet> sheet = mesh_cells(strips, grid);
    if ((sheet && is_region(sheet->outline)) || (strips.size() == 1 && is_too_short_to_split(strips[0]))) {
        groups.push_back(std::move(strips));
        return groups.size() <= most_groups;
    }
    if (strips.size() == 1) {
        std::vector<Rib> ribs = strips[0].ribs;
        if (strips[0].closed) ribs.push_back(last_rib_of_lap(strips[0]));
        const auto middle = ribs.begin() + static_cast<std::ptrdiff_t>(ribs.size() / 2);
        strips = {{{ribs.begin(), middle + 1}}, {{middle, ribs.end()}}};
    }
    const auto middle = strips.begin() + static_cast<std::ptrdiff_t>(strips.size() / 2);
    return split({strips.begin(), middle}, grid, groups) && split({middle, strips.end()}, grid, groups);
}

}  // namespace

Strip ready_for_texture(const Strip& strip, std::optional<double> uv_length) {
    Strip ready{{}, strip.closed, strip.length};
    for (std::size_t cell = 0; cell < strip.cell_count(); ++cell)
        add_cell(strip.ribs[cell], cell + 1 < strip.ribs.size() ? strip.ribs[cell + 1] : last_rib_of_lap(strip),
                 ready.ribs);
    if (!strip.closed) ready.ribs.push_back(strip.ribs.back());
    if (!uv_length) return ready;
    const double repeat = strip.closed && strip.length > 0
                              ? strip.length / std::max(1.0, std::round(strip.length / *uv_length))
                              : *uv_length;
    for (Rib& rib : ready.ribs) rib.distance = static_cast<float>(rib.distance / repeat);
    ready.length = static_cast<float>(strip.length / repeat);
    return ready;
}

std::vector<std::vector<Strip>> split_at_overlaps(const std::vector<Strip>& strips, Grid grid) {
    std::vector<std::vector<Strip>> groups;
    return split(strips, grid, groups) ? groups : std::vector<std::vector<Strip>>{strips};
}

}  // namespace splinebake
