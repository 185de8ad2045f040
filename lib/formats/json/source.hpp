#pragma once

#include <deque>

#include "formats/json/paths.hpp"

// A JSON level as it is written, before prefabs are placed and settings are settled.
namespace splinebake::formats::json {

struct Body;
struct LevelFile;

/// What lines, markers, instances and groups have in common.
struct Item {
    explicit Item(Value written) : value(written), place(written.place()) {}

    Value value;
    Place place;
    std::string name;
    std::string group;  ///< The key of the group that it is in, or empty.
    Overrides settings;
};

struct LineItem : Item {
    using Item::Item;

    Line line;
    std::optional<Color> fill_color;
    bool lacks_points = false;
};

struct MarkerItem : Item {
    using Item::Item;

    Vec3 position;
    double radius = 0;
    double rotation = 0;
};

struct InstanceItem : Item {
    using Item::Item;

    std::string prefab_name;
    const Body* prefab = nullptr;
    Transform placement;
    double z = 0;
};

/// What a level or a prefab holds.
struct Body {
    const LevelFile* file = nullptr;
    Overrides defaults;
    /// A level's own lines stay in the text until they are placed, since each is needed only once.
    std::optional<Value> unread_lines;
    std::vector<LineItem> lines;
    /// Its file is read when it is first placed.
    mutable std::optional<LineItem> model;
    std::vector<MarkerItem> markers;
    std::vector<InstanceItem> instances;
    std::map<std::string, Item> groups;
};

struct LevelFile {
    LevelFile(const SourceFile& file, Budget& budget) : source(file), document(file.text, &file.name, budget) {}

    const SourceFile& source;
    Document document;
    Body body;
    std::map<std::string, Body> prefabs;
    Clips clips;
    bool loading = true;
    std::map<std::string, Value> skins;
    std::optional<Plane> plane;
    std::vector<std::string> applied_rules;
};

/// Reads one of "lines". Only a level's own lines have `clips`.
LineItem read_line(Value value, const Clips* clips, Import& reading);
/// Reads the members that a level and a prefab share.
void read_body(const std::optional<Value>& defaults, const std::optional<Value>& markers,
               const std::optional<Value>& instances, const std::optional<Value>& groups, Import& reading, Body& body);

/// A level's file and all that it imports, with each instance linked to its prefab.
class Library {
public:
    /// Throws InputError, also for a cycle or an expansion past the limits.
    Library(const SourceFile& file, Import& reading);

    const LevelFile& main() const { return files_.front(); }
    /// The level's own first, and then its imports.
    const std::deque<LevelFile>& files() const { return files_; }
    /// The prefab that a name stands for in a body, or null.
    const Body* find_prefab(const std::string& name, const Body& user) const;

private:
    struct Size {
        std::size_t objects = 0;
        int depth = 0;
        bool known = false;
    };

    LevelFile& load(const SourceFile& source, int depth);
    void read_prefab(std::string_view name, Value value, LevelFile& file);
    void link(Body& body);
    Size measure(const Body& body, int depth);

    Import& import_;
    std::deque<LevelFile> files_;
    std::map<const SourceFile*, LevelFile*> by_source_;
    std::map<std::string, const Body*> prefabs_;
    std::map<const Body*, Size> sizes_;
};

}  // namespace splinebake::formats::json
