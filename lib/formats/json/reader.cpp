#include "formats/json/reader.hpp"

#include <fmt/format.h>

#include <list>
#include <tuple>
#include <utility>

#include "formats/import/measure.hpp"
#include "formats/import/node_values.hpp"
#include "formats/json/observer.hpp"
#include "formats/json/skins.hpp"
#include "geometry/trig.hpp"
#include "text/json_writer.hpp"

namespace splinebake::formats::json {
namespace {

/// The level, an instance or a group, with what it hands down.
struct Scope {
    Overrides inherited;  ///< From the flags and all groups and instances above.
    RuleScope rules{{}};
    PendingGroup own_group;
    PendingGroup* group = nullptr;  ///< Null at the top.
    int depth = 0;
    const Scope* parent = nullptr;
    const Item* item = nullptr;
    const InstanceItem* instance = nullptr;  ///< The item, if it is one.
};

/// One appearance of a level or a prefab.
struct Expansion {
    const Body& body;
    Scope& top;
    std::map<std::string, Scope> groups;
    std::list<Item> plain_groups;
    /// The placed lines that scatter something, each with where it is written.
    std::vector<std::pair<std::size_t, Item>> scatterers;
};

/// Lists what went into `Scope::inherited` below the flags.
void add_sources(const Scope& scope, std::vector<SettingSource>& sources) {
    using enum SettingSource::Kind;
    if (scope.parent == nullptr) return;
    add_sources(*scope.parent, sources);
    if (scope.instance != nullptr)
        sources.push_back({prefab, &scope.instance->prefab->defaults, scope.instance->prefab_name});
    sources.push_back(
        {scope.instance != nullptr ? instance : group, &scope.item->settings, scope.own_group.group.name});
}

/// Equal for settings that give equal lines.
std::string signature(const Overrides& settings) {
    std::string text;
    for (const SettingKey& setting : setting_keys()) text += setting.text(settings) + '\0';
    for (const auto& [name, value] : settings.properties) text += json_string(name) + value + '\0';
    return text;
}

class Reader {
public:
    Reader(const SourceFile& file, Import& reading)
        : import_(reading), library_(file, reading), observer_(reading.options.observer) {}

    void read() {
        import_.begin(library_.main().plane, library_.main().applied_rules);
        Scope top;
        top.inherited.overlay(import_.flags);
        RuleScope outside;
        if (!import_.rules.empty()) top.rules = import_.rules.enter({.tag = "level", .is_root = true}, outside);
        expand(library_.main().body, top);
        settle_skins(&library_, library_.main().source, import_);
    }

private:
    void expand(const Body& body, Scope& top) {
        Expansion expansion{body, top};
        if (observer_ != nullptr) report_entry(body, top);
        if (body.unread_lines) {
            body.unread_lines->for_each_item([&](Value value) {
                LineItem item = read_line(value, &body.file->clips, import_);
                add_line(item, &item.line, expansion);
            });
        }
        for (const LineItem& item : body.lines) add_line(item, nullptr, expansion);
        if (body.model) add_model(*body.model, expansion);
        for (const InstanceItem& instance : body.instances) add_instance(instance, expansion);
        for (const MarkerItem& marker : body.markers) add_marker(marker, expansion);
        for (const auto& [placed, item] : expansion.scatterers) scatter(placed, item, expansion);
        if (observer_ != nullptr) observer_->leave();
    }

    void add_model(LineItem& item, Expansion& expansion) {
        if (!item.line.model)
            item.line = import_.models.line_for(item.value.string(), expansion.body.file->source, item.place);
        // The observer follows the lines that are written.
        Observer* observer = std::exchange(observer_, nullptr);
        add_line(item, nullptr, expansion);
        observer_ = observer;
    }

    void scatter(std::size_t index, const Item& item, Expansion& expansion) {
        const Level& level = import_.builder.level();
        InstanceItem instance(item.value);
        instance.prefab_name = level.lines[level.placed[index].line].settings.scatter_item.value_or("");
        instance.prefab = library_.find_prefab(instance.prefab_name, expansion.body);
        if (instance.prefab == nullptr && names_a_model(instance.prefab_name))
            return import_.models.scatter(index, import_.builder);
        if (instance.prefab == nullptr) return import_.builder.scatter(index, nullptr);
        if (std::find(scattering_.begin(), scattering_.end(), instance.prefab) != scattering_.end())
            item.place.fail("cycle",
                            {fmt::format("the prefab {} is scattered within itself", excerpt(instance.prefab_name)),
                             "break the cycle"});
        instance.group = item.group;
        // The observer follows the file, where these instances are not written.
        Observer* observer = std::exchange(observer_, nullptr);
        scattering_.push_back(instance.prefab);
        import_.builder.scatter(index, [&] { add_instance(instance, expansion, true); });
        scattering_.pop_back();
        observer_ = observer;
    }

    void report_entry(const Body& body, const Scope& top) {
        const Item bare(body.file->document.root());
        const Overrides ruled = import_.rules.settings(top.rules);
        Overrides settings = inherit(bare, top, body);
        settings.overlay(ruled);
        if (body.model && body.lines.empty()) settings.role = settings.role.value_or(model_role);
        observer_->enter(top.instance != nullptr ? std::string_view(top.instance->prefab_name) : "",
                         {settings, sources_of(bare, top, body, ruled)});
    }

    /// In the order in which `inherit` and the rules apply them.
    std::vector<SettingSource> sources_of(const Item& item, const Scope& scope, const Body& body,
                                          const Overrides& ruled) const {
        using enum SettingSource::Kind;
        std::vector<SettingSource> sources{{defaults, &library_.main().body.defaults}};
        if (body.file != &library_.main()) sources.push_back({defaults, &body.file->body.defaults});
        sources.push_back({flags, &import_.flags});
        add_sources(scope, sources);
        sources.insert(sources.end(), {{own, &item.settings}, {rules, &ruled}});
        return sources;
    }

    /// One that is to be scattered stands alone at the origin.
    void add_instance(const InstanceItem& instance, Expansion& expansion, bool stands_alone = false) {
        const auto scope = std::make_unique<Scope>();
        open(*scope, scope_of(instance.group, expansion, 0), instance, &instance);
        Group& group = scope->own_group.group;
        if (stands_alone) {
            // The line that it lies along has been moved by all other layers already.
            group.z = group.layer_z = instance.prefab->defaults.layer_z.value_or(0);
            std::tie(scope->own_group.parent, group.placement) = std::tuple(nullptr, Transform{});
        }
        if (group.name.empty()) group.name = instance.prefab_name;
        group.placement = group.placement * instance.placement;
        group.z += instance.z;
        group.instance = instance.place.location();
        expand(*instance.prefab, *scope);
    }

    /// Makes `scope` the inside of a group or an instance.
    void open(Scope& scope, Scope& parent, const Item& item, const InstanceItem* instance) {
        import_.budget.move_to(item.place);
        import_.budget.check_nesting(scope.depth = parent.depth + 1, "groups and prefabs");
        scope.parent = &parent;
        scope.item = &item;
        scope.instance = instance;
        scope.inherited = parent.inherited;
        if (instance != nullptr) scope.inherited.overlay(instance->prefab->defaults);
        // Its properties stay on its own node, so that instances can still share their lines.
        Overrides handed_down = item.settings;
        scope.own_group = {{item.name}, parent.group};
        scope.own_group.group.properties = std::exchange(handed_down.properties, {});
        // These three mean something only on a collider.
        for (const auto& [key, value] : item.settings.properties) {
            if (key == "friction" || key == "restitution" || key == "density") handed_down.properties[key] = value;
        }
        scope.inherited.overlay(handed_down);
        import_.budget.spend_steps(100 + item.name.size() + scope.inherited.heap_bytes() + item.settings.heap_bytes());
        scope.group = &scope.own_group;
        css::Subject subject{instance != nullptr ? "instance" : "group"};
        if (instance != nullptr) subject.labels[1] = instance->prefab_name;
        scope.rules = match(subject, item, parent);
        Overrides in_force = library_.main().body.defaults;
        in_force.overlay(scope.inherited);
        if (!scope.rules.matched.empty()) in_force.overlay(import_.rules.settings(scope.rules));
        scope.own_group.settle(in_force, item.settings);
    }

    /// A key that "groups" does not list is the name of a plain group.
    Scope& scope_of(const std::string& key, Expansion& expansion, int depth) {
        if (key.empty()) return expansion.top;
        import_.budget.check_nesting(depth, "groups");
        const auto [entry, is_new] = expansion.groups.try_emplace(key);
        Scope& scope = entry->second;
        if (!is_new && scope.group == nullptr) {
            import_.budget.place().fail(
                "cycle", {fmt::format("the group {} lies within itself", excerpt(key)), "break the cycle"});
        }
        if (!is_new) return scope;
        import_.budget.spend_memory(sizeof(Scope) + sizeof(Item) + 2 * key.size());
        if (const auto listed = expansion.body.groups.find(key); listed != expansion.body.groups.end()) {
            open(scope, scope_of(listed->second.group, expansion, depth + 1), listed->second, nullptr);
        } else {
            Item plain(expansion.body.file->document.root());
            plain.name = key;
            open(scope, expansion.top, expansion.plain_groups.emplace_back(std::move(plain)), nullptr);
        }
        return scope;
    }

    /// To a rule, names are ids and labels, and properties are attributes.
    RuleScope match(css::Subject subject, const Item& item, const Scope& parent) {
        if (import_.rules.empty()) return {{}};
        subject.labels[0] = item.name;
        const std::string_view prefab = subject.labels[1];
        std::vector<css::Attribute> attributes{{"id", item.name}, {"name", item.name}};
        if (!prefab.empty()) attributes.insert(attributes.end(), {{"id", prefab}, {"prefab", prefab}});
        if (subject.tag == "marker" && item.settings.marker_type)
            attributes.push_back({"type", *item.settings.marker_type});
        if (subject.tag == "marker" && item.settings.role == Role::spawn) attributes.push_back({"type", "spawn"});
        for (const auto& [name, json] : item.settings.properties) {
            const std::string_view value = json;
            attributes.push_back({name, value.starts_with('"') ? value.substr(1, value.size() - 2) : value});
        }
        subject.attributes = attributes;
        RuleScope without_siblings = parent.rules;
        return import_.rules.enter(subject, without_siblings);
    }

    /// The settings of a line or a marker from all sources but rules.
    Overrides inherit(const Item& item, const Scope& scope, const Body& body) {
        import_.budget.move_to(item.place);
        Overrides settings;
        settings.overlay(library_.main().body.defaults);
        if (body.file != &library_.main()) settings.overlay(body.file->body.defaults);
        settings.overlay(scope.inherited);
        settings.overlay(item.settings);
        import_.budget.spend_steps(100 + item.name.size() + 2 * settings.heap_bytes());
        return settings;
    }

    /// `disposable` is the item's line if it is placed only once, and can be taken rather than copied and shared.
    void add_line(const LineItem& item, Line* disposable, Expansion& expansion) {
        const Scope& scope = scope_of(item.group, expansion, 0);
        Overrides settings = inherit(item, scope, expansion.body);
        css::Subject subject{
            .tag = "line", .is_line = true, .role = settings.role.value_or(item.line.model ? model_role : Role::wall)};
        subject.stroke = settings.color.value_or(Color{});
        if (item.line.fill) subject.fill = item.fill_color.value_or(*subject.stroke);
        const Overrides ruled = import_.rules.settings(match(subject, item, scope));
        settings.overlay(ruled);
        if (observer_ != nullptr) observer_->line(item, {settings, sources_of(item, scope, expansion.body, ruled)});
        if (item.lacks_points && !settings.along_line) required(std::nullopt, item.value, "points");
        const bool rides = settings.along_line && !settings.is_marker();
        if (settings.role == Role::ignore || (item.line.path.empty() && !rides)) return;
        // What is scattered would otherwise take the setting from a group or a rule, and scatter itself.
        if ((!scattering_.empty() || item.line.model) && !item.settings.scatter_item) settings.scatter_item.reset();
        import_.budget.count_points(knot_count(item.line.path));
        if (settings.is_marker()) {
            const Vec2 centre = bounds(item.line.path, item.line.transform).centre();
            const double radius = radius_if_circle(item.line.path) * item.line.transform.smallest_stretch();
            return import_.builder.add_marker({.name = item.name,
                                               .location = item.place.location(),
                                               .position = centre,
                                               .z = z_range(item.line.path).centre().x,
                                               .radius = radius,
                                               .rotation = degrees_of(item.line.transform.x_axis)},
                                              settings, scope.group);
        }
        settings.layer_z = own_layer_z(settings, scope.group);
        const Color fill_color = ruled.color.value_or(subject.fill.value_or(Color{}));
        const auto index = disposable != nullptr ? store(std::move(*disposable), item, settings, fill_color)
                                                 : share(item, settings, fill_color);
        const std::size_t placed = import_.builder.level().placed.size();
        // A group with the role is itself a cut-out in the group above.
        const Scope* holder = &scope;
        while (settings.role == Role::cutout && holder != &expansion.top && holder->inherited.role == Role::cutout)
            holder = holder->parent;
        if (index) import_.builder.place(*index, holder->group);
        if (settings.scatter_item && import_.builder.level().placed.size() > placed)
            expansion.scatterers.emplace_back(placed, item);
        if (index && observer_ != nullptr) observer_->stored(import_.builder.level().lines[*index]);
    }

    std::optional<std::uint32_t> store(Line line, const Item& item, const Overrides& settings, Color fill_color) {
        line.name = item.name;
        line.location = item.place.location();
        if (line.fill) line.fill->color = fill_color;
        if (!line.model) apply_node_values(settings, {}, item.place, line);
        return import_.builder.add_line(std::move(line), settings, "line");
    }

    std::optional<std::uint32_t> share(const LineItem& item, const Overrides& settings, Color fill_color) {
        const auto [entry, is_new] = shared_.try_emplace({&item, signature(settings), fill_color});
        import_.budget.spend_steps(100);
        if (!is_new) return entry->second;
        import_.budget.spend_memory(std::get<std::string>(entry->first).size() +
                                    item.line.path.size() * sizeof(Subpath) +
                                    knot_count(item.line.path) * (sizeof(Knot) + sizeof(KnotProfile)));
        return entry->second = store(item.line, item, settings, fill_color);
    }

    void add_marker(const MarkerItem& item, Expansion& expansion) {
        const Scope& scope = scope_of(item.group, expansion, 0);
        Overrides settings = inherit(item, scope, expansion.body);
        // Roles for lines mean nothing to a marker, and an ignored group takes its markers with it.
        if (scope.inherited.role == Role::ignore) settings.role = Role::ignore;
        if (!settings.is_marker() && settings.role != Role::ignore) settings.role = Role::marker;
        Overrides ruled =
            import_.rules.settings(match({.tag = "marker", .is_line = true, .role = *settings.role}, item, scope));
        if (!ruled.is_marker() && ruled.role != Role::ignore) ruled.role.reset();
        settings.overlay(ruled);
        if (observer_ != nullptr) observer_->marker({settings, sources_of(item, scope, expansion.body, ruled)});
        if (settings.role == Role::ignore) return;
        Marker marker{.name = item.name,
                      .location = item.place.location(),
                      .position = item.position.plane,
                      .z = item.position.z,
                      .radius = item.radius,
                      .rotation = item.rotation};
        import_.builder.add_marker(std::move(marker), settings, scope.group);
    }

    Import& import_;
    Library library_;
    Observer* observer_;
    std::vector<const Body*> scattering_;  ///< The prefabs that are being scattered.
    std::map<std::tuple<const LineItem*, std::string, Color>, std::optional<std::uint32_t>> shared_;
};

}  // namespace

void read(const SourceFile& file, Import& reading) { Reader(file, reading).read(); }

}  // namespace splinebake::formats::json
