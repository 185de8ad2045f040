#include "bake/cutouts.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "bake/blame.hpp"
#include "bake/carving.hpp"
#include "geometry/box_tree.hpp"

namespace splinebake {
namespace {

class Cutouts {
public:
    explicit Cutouts(Level& level) : level_(level), placed_(std::exchange(level.placed, {})) {}

    void run(std::vector<Diagnostic>& diagnostics) {
        std::vector<Box> boxes(placed_.size());
        for (std::size_t index = 0; index < placed_.size(); ++index) {
            const std::uint32_t line = placed_[index].line;
            if (level_.lines[line].role != Role::cutout) continue;
            if (!hollows_.contains(line))
                blaming(level_.lines[line], [&] { hollows_[line] = hollow_of(level_.lines[line]); });
            boxes[index] = level_.placement(placed_[index].group).box(hollows_[line].box);
        }
        const BoxTree tree(boxes);
        for (std::size_t index = 0; index < placed_.size(); ++index) place(index, tree);

        for (const auto& [index, hollow] : hollows_) {
            const Line& line = level_.lines[index];
            if (used_.contains(index) || std::ranges::count(line.settings.allow, "unused-cutout") > 0) continue;
            diagnostics.push_back({Severity::warning,
                                   "unused-cutout",
                                   {fmt::format("the cut-out \"{}\" cuts nothing", line.name),
                                    "draw it over a line, after that line and in the same group"},
                                   line.location});
        }
    }

private:
    /// A group holds what its inner groups hold. What is in no group, in a level or a prefab, stands beside the groups.
    bool is_within(int group, int holder) const {
        const auto is_plain = [&](int any) { return any != no_group && !level_.groups[any].instance; };
        while (group != holder && is_plain(group) && is_plain(holder)) group = level_.groups[group].parent;
        return group == holder;
    }

    void place(std::size_t index, const BoxTree& tree) {
        const PlacedLine placed = placed_[index];
        const Role role = level_.lines[placed.line].role;
        if (role == Role::cutout) return;
        const Transform placement = level_.placement(placed.group);
        std::vector<std::uint32_t> cutters;
        tree.for_each_in(role == Role::route ? Box{} : placement.box(reach_box_of(level_.lines[placed.line])),
                         [&](std::size_t other) {
                             if (other > index && is_within(placed.group, placed_[other].group))
                                 cutters.push_back(placed_[other].line);
                             return true;
                         });
        if (cutters.empty()) return level_.placed.push_back(placed);
        std::sort(cutters.begin(), cutters.end());
        used_.insert(cutters.begin(), cutters.end());
        if (const auto line = remains_of(placed.line, cutters, placement.largest_stretch()))
            level_.placed.push_back({*line, placed.group});
    }

    /// Instances of like size share one line.
    std::optional<std::uint32_t> remains_of(std::uint32_t line, const std::vector<std::uint32_t>& cutters,
                                            double scale) {
        double magnification = 1;
        while (magnification < scale * (1 - 1e-9)) magnification *= 2;
        const auto [known, is_new] = remains_.try_emplace({line, magnification, cutters});
        if (!is_new) return known->second;
        std::vector<const Hollow*> hollows;
        hollows.reserve(cutters.size());
        for (const std::uint32_t cutter : cutters) hollows.push_back(&hollows_[cutter]);
        std::optional<Line> rest;
        blaming(level_.lines[line], [&] { rest = carved(level_.lines[line], hollows, magnification); });
        if (!rest) return std::nullopt;
        level_.lines.push_back(std::move(*rest));
        return known->second = static_cast<std::uint32_t>(level_.lines.size() - 1);
    }

    Level& level_;
    std::vector<PlacedLine> placed_;
    std::map<std::uint32_t, Hollow> hollows_;  ///< By line.
    std::set<std::uint32_t> used_;
    std::map<std::tuple<std::uint32_t, double, std::vector<std::uint32_t>>, std::optional<std::uint32_t>> remains_;
};

}  // namespace

Level with_cutouts(Level level, std::vector<Diagnostic>& diagnostics) {
    if (std::ranges::count(level.lines, Role::cutout, &Line::role) > 0) Cutouts(level).run(diagnostics);
    return level;
}

}  // namespace splinebake
