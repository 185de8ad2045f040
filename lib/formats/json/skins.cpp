#include "formats/json/skins.hpp"

#include <fmt/format.h>
#include <map>

#include "formats/json/skin_fields.hpp"
#include "formats/text/spelling.hpp"
#include "text/paths.hpp"

namespace splinebake::formats::json {
namespace {

class Skins {
public:
    Skins(const Library* library, const SourceFile& level_file, Import& reading)
        : library_(library), level_file_(level_file), import_(reading), level_(reading.builder.level()) {}

    void settle() {
        for (Line& line : level_.lines) {
            const std::optional<std::string>& reference = line.settings.terrain_skin;
            if (!reference || *reference == "none" || line.role == Role::cutout) continue;
            const auto [known, is_new] = by_reference_.try_emplace({line.location.file, *reference}, no_skin);
            if (is_new) known->second = find(*reference, line);
            line.skin = known->second;
        }
        if (library_ == nullptr) return;
        // The others are checked too, and the editor offers them.
        for (const LevelFile& file : library_->files()) {
            for (const auto& [name, value] : file.skins) add(file, name, false);
        }
    }

private:
    int find(const std::string& reference, const Line& line) {
        const Place place = place_of(line.location);
        const SourceFile& from = import_.files.named(line.location.file);
        if (const LevelFile* holder = holder_of(reference, library_, from)) return add(*holder, reference, true);

        const std::string lower = lowered(reference);
        const std::size_t hash =
            lower.ends_with(".json") ? lower.size() : std::min(lower.find(".json#"), lower.size()) + 5;
        if (hash <= reference.size()) {
            const SourceFile& source = import_.files.follow(std::string_view(reference).substr(0, hash), from, place);
            const Library& other = libraries_.try_emplace(&source, source, import_).first->second;
            std::string name = reference.substr(std::min(hash + 1, reference.size()));
            if (name.empty() && other.main().skins.size() == 1) name = other.main().skins.begin()->first;
            if (const LevelFile* holder = holder_of(name, &other, source)) return add(*holder, name, true);
            place.fail("reference",
                       "terrainSkin " + unknown(name, &other, "name one of the \"skins\" of that file after the #"));
        }
        place.fail(
            "reference",
            "terrainSkin " + unknown(reference, library_,
                                     "define it under \"skins\", or name its file too, as in skins.json#meadow"));
    }

    /// The user's own file wins, and then the level's.
    static const LevelFile* holder_of(const std::string& name, const Library* library, const SourceFile& user) {
        if (library == nullptr) return nullptr;
        const LevelFile* holder = nullptr;
        for (const LevelFile& file : library->files()) {
            if ((holder == nullptr || &file.source == &user) && file.skins.contains(name)) holder = &file;
        }
        return holder;
    }

    static std::vector<std::string_view> names_in(const Library* library) {
        constexpr std::size_t most_compared = 10'000;
        std::vector<std::string_view> names;
        if (library == nullptr) return names;
        for (const LevelFile& file : library->files()) {
            for (const auto& [name, value] : file.skins) names.emplace_back(name);
        }
        names.resize(std::min(names.size(), most_compared));
        return names;
    }

    static Message unknown(const std::string& name, const Library* library, std::string_view remedy) {
        return Message{fmt::format("names the unknown skin {}", excerpt(name)),
                       suggestion(name, names_in(library), remedy)};
    }

    int add(const LevelFile& file, const std::string& name, bool is_worn) {
        const auto [known, is_new] = indices_.try_emplace({&file.source, name}, static_cast<int>(level_.skins.size()));
        if (!is_new) return known->second;
        const Value value = file.skins.at(name);
        import_.budget.move_to(value.place());
        TerrainSkin skin = read_skin(value, is_worn ? &file.source : nullptr, import_);
        import_.budget.spend_memory(2 * sizeof(TerrainSkin) + skin.edges.size() * sizeof(SkinEdge));
        skin.name = name;
        skin.file = path_from_level(file.source);
        if (&file.source == &level_file_) skin.json = value.compact();
        level_.skins.push_back(std::move(skin));
        return known->second;
    }

    /// As a reference in the level would have it, which may count from an include folder.
    std::string path_from_level(const SourceFile& file) const {
        const std::filesystem::path path = file.path.lexically_normal();
        std::vector folders{level_file_.path.parent_path()};
        folders.insert(folders.end(), import_.options.include_folders.begin(), import_.options.include_folders.end());
        for (const std::filesystem::path& folder : folders) {
            const std::filesystem::path relative = path.lexically_relative((folder / ".").lexically_normal());
            if (!relative.empty() && *relative.begin() != "..") return portable(relative);
        }
        return portable(path);
    }

    static std::string portable(const std::filesystem::path& path) {
        std::string text = to_utf8(path);
        std::replace(text.begin(), text.end(), '\\', '/');
        return text;
    }

    const Library* library_;
    const SourceFile& level_file_;
    Import& import_;
    Level& level_;
    std::map<const SourceFile*, Library> libraries_;
    std::map<std::pair<std::string, std::string>, int> by_reference_;
    std::map<std::pair<const SourceFile*, std::string>, int> indices_;
};

}  // namespace

void settle_skins(const Library* library, const SourceFile& level_file, Import& reading) {
    Skins(library, level_file, reading).settle();
}

}  // namespace splinebake::formats::json
