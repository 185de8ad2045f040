#include "live_levels.hpp"

#include "formats/settings/overrides.hpp"
#include "live_layers.hpp"
#include "output/world_data.hpp"
#include "pipeline/product.hpp"
#include "query/answer.hpp"
#include "refusals.hpp"
#include "resolve/resolve.hpp"

namespace splinebake::editor {
namespace {

/// Tells the revision of layers from that of a file, which a script may send with any request.
constexpr const char* layers_prefix = "layers-";
constexpr const char* binary_type = "application/octet-stream";
constexpr const char* hidden_mark = "splinebake-hidden";

/// A property keeps a wall apart from its neighbours, which would put a seam where the game has none.
void drop_marks(Level& level) {
    for (Line& line : level.lines) line.settings.properties.erase(hidden_mark);
    for (Group& group : level.groups) group.properties.erase(hidden_mark);
    for (Marker& marker : level.markers) marker.properties.erase(hidden_mark);
}

Reply gltf_reply(Product& product) {
    Reply reply{"", 200, binary_type};
    GltfOptions options = product.gltf_options();
    // The page has no decoder, and no need of one.
    options.compresses = false;
    write_gltf(product.scene(), options, [&](std::string_view bytes) { reply.body += bytes; });
    return reply;
}

/// Nothing if all of it is shown.
std::optional<Level> without_hidden(const Level& level) {
    const auto is_hidden = [&](const Properties& properties, int group) {
        for (; group != no_group; group = level.groups[group].parent) {
            if (level.groups[group].properties.contains(hidden_mark)) return true;
        }
        return properties.contains(hidden_mark);
    };
    const auto is_hidden_marker = [&](const Marker& marker) { return is_hidden(marker.properties, marker.group); };
    const auto is_hidden_line = [&](const PlacedLine& placed) {
        // A cut-out has no picture of its own, and its hole is part of what it cuts.
        const Line& line = level.lines[placed.line];
        return line.role != Role::cutout && is_hidden(line.settings.properties, placed.group);
    };
    if (std::none_of(level.markers.begin(), level.markers.end(), is_hidden_marker) &&
        std::none_of(level.placed.begin(), level.placed.end(), is_hidden_line))
        return std::nullopt;
    Level shown = level;
    std::erase_if(shown.markers, is_hidden_marker);
    // A body may follow a route, so a hidden one stays, and is only marked as not visible.
    std::erase_if(shown.placed, [&](const PlacedLine& placed) {
        return is_hidden_line(placed) && level.lines[placed.line].role != Role::route;
    });
    for (Line& line : shown.lines) {
        if (line.role == Role::route && line.settings.properties.contains(hidden_mark)) line.visible = false;
    }
    return shown;
}

}  // namespace

struct LiveLevels::Baked {
    std::string revision;
    std::optional<Product> whole;  ///< None before the first bake.
    std::optional<Product> without_hidden;
    Level source;  ///< With `options`, what `whole` was baked from.
    JobOptions options;
    std::mutex asking;
    std::optional<QuerySession> session;  ///< Made when it is first asked.

    Product& shown() { return without_hidden ? *without_hidden : whole.value(); }

    const PlayArea& play_area() const {
        static const PlayArea none;
        return whole && whole->baked().play_area ? *whole->baked().play_area : none;
    }

    QueryAnswer answer(std::string_view query) {
        const std::lock_guard lock(asking);
        if (!session) {
            const Outline outline = make_outline(play_area());
            session.emplace(runtime::World(whole ? world_data(whole->baked(), outline) : world_data(outline)));
            session->lasting_crowd.emplace(session->world);
        }
        return answer_query(*session, query);
    }

    /// A query on each line, and an array of their answers: a frame of play takes one request.
    Reply queries(const std::string& lines) {
        JsonWriter json;
        json.array([&] {
            for (std::size_t start = 0, end = 0; start < lines.size(); start = end + 1) {
                end = std::min(lines.find('\n', start), lines.size());
                json.raw(answer(std::string_view(lines).substr(start, end - start)).json);
            }
        });
        return {json.take()};
    }

    Reply navmesh(const std::string& radius_text) {
        const double radius = formats::parse_typed_number(radius_text).value_or(-1);
        if (!(radius >= 0 && radius <= max_coordinate))
            throw InputError({}, "query", "the radius must be a number of metres from 0 to 100000");
        try {
            return {navmesh_layer(play_area(), radius), 200, binary_type};
        } catch (const TooComplex& error) {
            throw InputError({}, "limit", "in the navigation mesh, " + error.message());
        }
    }

    Reply model(const std::string& /*body*/) { return whole ? gltf_reply(shown()) : Reply{"{}", 409}; }

    /// With all that is hidden.
    Reply game(const std::string& /*body*/) {
        const std::lock_guard lock(asking);
        return whole ? gltf_reply(*whole) : Reply{"{}", 409};
    }

    /// Where walls pass over each other. Finding them takes a bake of its own, which a drag is spared.
    Reply overpasses(const std::string& /*body*/) {
        if (!whole) return {"{}", 409};
        Level level = source;
        for (Line& line : level.lines) line.settings.allow.clear();
        JobOptions plan_only = options;
        plan_only.bake.allow.clear();
        plan_only.bake.shows_plan = true;
        plan_only.bake.wants_paint = false;
        const Product product(std::move(level), plan_only);
        JsonWriter json;
        json.array([&] {
            for (const Diagnostic& each : product.baked().diagnostics) {
                if (each.code == "multi-level" && each.position) json.value(*each.position);
            }
        });
        return {json.take()};
    }
};

LiveLevels::LiveLevels(JobOptions options) : options_(std::move(options)), bakes_{std::make_shared<Baked>()} {
    options_.bake.wants_play_area = true;
}

Reply LiveLevels::bake(Level level, const std::string& id) {
    auto baked = std::make_shared<Baked>();
    baked->revision = layers_prefix + id;
    level = settled(std::move(level));
    if (std::optional<Level> shown = without_hidden(level)) {
        JobOptions unchecked = options_;
        unchecked.bake.check = unchecked.bake.wants_play_area = unchecked.bake.navmesh = false;
        baked->without_hidden.emplace(std::move(*shown), unchecked);
    }
    drop_marks(level);
    baked->source = level;
    baked->options = options_;
    const BakedLevel& whole = baked->whole.emplace(std::move(level), options_).baked();
    const scene::Scene& scene = baked->shown().scene();
    Reply reply{live_layers(whole, baked->shown().baked(), scene, swatches_.of(scene), baked->revision), 200,
                binary_type};

    const std::lock_guard lock(list_);
    bakes_[1] = std::exchange(bakes_[0], std::move(baked));
    return reply;
}

Action LiveLevels::about_bake(Reply (Baked::*answer)(const std::string& body)) {
    return guarded([this, answer](const Request& request) {
        std::unique_lock lock(list_);
        const auto bakes = bakes_;
        lock.unlock();
        for (const std::shared_ptr<Baked>& baked : bakes) {
            if (baked && (baked->revision == request.revision || !request.revision.starts_with(layers_prefix)))
                return ((*baked).*answer)(request.body);
        }
        // Other tabs have baked since. The page sends its level again.
        return Reply{"{}", 409};
    });
}

Actions LiveLevels::actions() {
    return {{"queries", about_bake(&Baked::queries)},
            {"navmesh", about_bake(&Baked::navmesh)},
            {"model", about_bake(&Baked::model)},
            {"game", about_bake(&Baked::game)},
            {"overpasses", about_bake(&Baked::overpasses)}};
}

void LiveLevels::describe(JsonWriter& json) const {
    json.member("agentRadius", options_.bake.agent_radius);
    if (options_.read.plane) json.member("planeFlag", name_of(*options_.read.plane));
}

}  // namespace splinebake::editor
