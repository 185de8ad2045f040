#pragma once

#include <functional>
#include <map>
#include <optional>

#include "formats/import/measure.hpp"
#include "formats/options.hpp"
#include "formats/settings/overrides.hpp"
#include "formats/text/budget.hpp"

namespace splinebake::formats {

/// That of a model which is given none.
inline constexpr Role model_role = Role::decor;

/// A group that joins the level only once something is put in it.
struct PendingGroup {
    Group group;  ///< An empty name is made up.
    PendingGroup* parent = nullptr;
    int index = no_group;
    bool is_numbered = false;
    std::optional<Mention> layer;  ///< The layerZ in force, which has moved it or a group above.

    /// Gives the group its place within its parent, its motion and its layer.
    void settle(const Overrides& in_force, const Overrides& own);
};

/// The layerZ in force, unless that has already moved the group round it.
std::optional<double> own_layer_z(const Settings& in_force, const PendingGroup* group);

/// Assembles a Level by the rules that both formats share, and holds it to the limits.
class LevelBuilder {
public:
    LevelBuilder(Fills fills, Budget& budget) : fills_(fills), budget_(budget) {}

    Level& level() { return level_; }

    /// Gives a line its role and settings, and stores it unless nothing is left of it.
    /// A line without a name is named after its `kind`.
    std::optional<std::uint32_t> add_line(Line line, const Overrides& settings, std::string_view kind);
    /// Makes a stored line appear, in a group or at the top.
    void place(std::uint32_t line, PendingGroup* group);
    /// Takes a marker in the space of its group.
    void add_marker(Marker marker, const Overrides& settings, PendingGroup* group);

    void check_reach(const Path& path, const Transform& to_level) const {
        formats::check_reach(path, to_level, budget_.place());
    }

    /// Asks for copies of what place_prefab() places along a placed line, or for markers if that is null.
    void scatter(std::size_t host, const std::function<void()>& place_prefab);

private:
    bool settle_fill(Line& line, const Overrides& settings);
    void see_cutout(const PlacedLine& cutout);
    int index_of(PendingGroup* group, bool is_for_image = false);

    Fills fills_;
    Budget& budget_;
    Level level_;
    // Images have numbers of their own, so that --flat-paint changes the name of nothing else.
    std::size_t images_ = 0, numbered_groups_ = 0;
    /// By group, the latest fill that was taken for a background, and how many cut-outs have followed it.
    std::map<int, std::pair<std::size_t, int>> backgrounds_;
    bool is_latest_background_ = false;
};

}  // namespace splinebake::formats
