#include <fmt/format.h>

#include "formats/json/source.hpp"
#include "formats/text/scanner.hpp"
#include "formats/text/spelling.hpp"

namespace splinebake::formats::json {
namespace {

/// Runs before all else, so that a newer file is not blamed for its newer keys.
void check_version(Value root) {
    root.for_each_member([](std::string_view key, Value value) {
        if (!equals_any_case(key, "version") || value.type() == Type::null) return;
        const double version = value.type() == Type::string ? parse_number(value.string()).value_or(0) : value.number();
        if (version > 1) {
            value.fail("version", {fmt::format("is {}, but this splinebake reads only version 1", number_text(version)),
                                   "update splinebake"});
        }
        if (version != 1) value.fail_type("1");
    });
}

}  // namespace

Library::Library(const SourceFile& file, Import& reading) : import_(reading) {
    load(file, 0);
    for (LevelFile& each : files_) {
        for (auto& [name, prefab] : each.prefabs) link(prefab);
    }
    link(files_.front().body);
    for (const LevelFile& each : files_) {
        for (const auto& [name, prefab] : each.prefabs) measure(prefab, 1);
    }
    import_.budget.expect_objects(measure(main().body, 0).objects);
}

LevelFile& Library::load(const SourceFile& source, int depth) {
    LevelFile& file = files_.emplace_back(source, import_.budget);
    by_source_[&source] = &file;
    const Value root = file.document.root();
    if (root.type() != Type::object) root.fail_type("an object such as {\"lines\": [...]}");
    check_version(root);
    constexpr std::array<std::string_view, 14> keys{"version", "name",      "source", "defaults",    "lines",
                                                    "markers", "instances", "groups", "prefabs",     "imports",
                                                    "clips",   "skins",     "plane",  "appliedRules"};
    const auto [version, name, drawing, defaults, lines, markers, instances, groups, prefabs, imports, clips, skins,
                plane, applied_rules] = read_fields(root, keys, import_);
    if (!instances && !prefabs && !imports && !skins) required(lines, root, "lines");
    if (plane && !(file.plane = find_keyword<Plane>(plane->string(), plane_names)))
        plane->fail("setting", R"(must be "xy" or "xz")");
    if (applied_rules) applied_rules->for_each_item([&](Value rule) { file.applied_rules.push_back(rule.string()); });

    file.body.file = &file;
    file.body.unread_lines = lines;
    read_body(defaults, markers, instances, groups, import_, file.body);
    if (clips) file.clips = read_clips(*clips, import_);
    if (skins)
        skins->for_each_member(
            [&](std::string_view key, Value value) { file.skins.insert_or_assign(std::string(key), value); });
    if (prefabs) prefabs->for_each_member([&](std::string_view key, Value value) { read_prefab(key, value, file); });
    const auto follow = [&](Value reference) {
        const SourceFile& other = import_.files.follow(reference.string(), source, reference.place());
        import_.budget.check_nesting(depth + 1, "imports");
        const auto known = by_source_.find(&other);
        if ((known != by_source_.end() ? *known->second : load(other, depth + 1)).loading) {
            reference.fail("cycle",
                           {fmt::format("is {}, whose imports lead back to this file", excerpt(reference.string())),
                            "break the cycle"});
        }
    };
    if (imports) imports->for_each_item(follow);
    file.loading = false;
    return file;
}

void Library::read_prefab(std::string_view name, Value value, LevelFile& file) {
    import_.budget.spend_memory(2 * sizeof(Body));
    Body& body = file.prefabs[std::string(name)] = Body{&file};
    constexpr std::array<std::string_view, 7> keys{"name",      "defaults", "lines", "markers",
                                                   "instances", "groups",   "model"};
    const auto [own_name, defaults, lines, markers, instances, groups, model] =
        read_fields(value, keys, import_, &body.defaults);
    read_body(defaults, markers, instances, groups, import_, body);
    if (lines) {
        import_.budget.spend_memory(lines->size() * sizeof(LineItem));
        body.lines.reserve(lines->size());
        lines->for_each_item([&](Value line) { body.lines.push_back(read_line(line, nullptr, import_)); });
    }
    if (model) {
        body.model = LineItem(*model);
        body.model->name = name;
    }
    const Body* first = prefabs_.try_emplace(std::string(name), &body).first->second;
    // A level may replace an imported prefab on purpose, but two imports rarely mean to clash.
    if (first == &body || first->file->loading) return;
    import_.warnings.add(
        "duplicate-prefab", value.place(),
        {fmt::format("the prefab {} is also in {}, which wins", excerpt(name), first->file->source.name),
         "rename one of them"});
}

const Body* Library::find_prefab(const std::string& name, const Body& user) const {
    if (const auto own = user.file->prefabs.find(name); own != user.file->prefabs.end()) return &own->second;
    const auto other = prefabs_.find(name);
    return other != prefabs_.end() ? other->second : nullptr;
}

void Library::link(Body& body) {
    for (InstanceItem& instance : body.instances) {
        instance.prefab = find_prefab(instance.prefab_name, body);
        if (instance.prefab == nullptr) {
            constexpr std::size_t most_compared = 10'000;
            std::vector<std::string_view> names;
            for (const auto& [name, prefab] : prefabs_) names.emplace_back(name);
            names.resize(std::min(names.size(), most_compared));
            instance.value.fail("reference", {fmt::format("names the unknown prefab {}", excerpt(instance.prefab_name)),
                                              suggestion(instance.prefab_name, names, "define or import it")});
        }
    }
}

/// Finds cycles and counts what a body expands to, without expanding it.
Library::Size Library::measure(const Body& body, int depth) {
    if (const auto [entry, is_new] = sizes_.try_emplace(&body); !is_new) return entry->second;
    Size size{body.lines.size() + body.markers.size() + (body.model ? 1 : 0), 0, true};
    for (const InstanceItem& instance : body.instances) {
        import_.budget.move_to(instance.place);
        import_.budget.check_nesting(depth, "prefabs");
        const Size inner = measure(*instance.prefab, depth + 1);
        if (!inner.known) {
            instance.value.fail(
                "cycle",
                {fmt::format("places the prefab {} within itself", excerpt(instance.prefab_name)), "break the cycle"});
        }
        size = {std::min(size.objects + inner.objects + 1, max_objects + 1), std::max(size.depth, inner.depth + 1),
                true};
        import_.budget.check_nesting(size.depth, "prefabs");
    }
    return sizes_[&body] = size;
}

}  // namespace splinebake::formats::json
