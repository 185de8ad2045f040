#include "formats/import/models.hpp"

#include "gltf/read_model.hpp"
#include "text/paths.hpp"
#include "text/strings.hpp"

namespace splinebake::formats {

bool names_a_model(std::string_view item) { return lowered(item).ends_with(".glb"); }

Line Models::line_for(std::string_view reference, const SourceFile& from, Place place) {
    const Line*& known = by_reference_[{&from, std::string(reference)}];
    if (known == nullptr) {
        const std::filesystem::path path = files_.locate(reference, from, place).lexically_normal();
        if (!by_path_.contains(path)) by_path_[path] = read(path, "the model " + excerpt(reference), place);
        known = &by_path_[path];
    }
    return *known;
}

Line Models::read(const std::filesystem::path& path, const std::string& name, Place place) {
    const std::string bytes = files_.read_binary(path, name, place);
    budget_.move_to(place);
    std::map<int, int> images;
    const auto add_image = [&](int number, std::string_view image) {
        if (!images.contains(number)) {
            budget_.spend_steps(image.size());
            images[number] = textures_.add(checked_texture(std::string(image), "a texture of " + name, place));
        }
        return images[number];
    };
    const auto warn = [&](const Message& loss) { warnings_.add("unsupported", place, name + ' ' + loss); };
    Line line{repaired_utf8(to_utf8(path.stem())), place.location()};
    try {
        line.model = std::make_shared<const Model>(gltf::read_model(bytes, {add_image, warn}));
    } catch (const gltf::PastLimit& error) {
        place.fail("limit", name + ' ' + error.message());
    } catch (const Refusal& error) {
        if (dynamic_cast<const InputError*>(&error) != nullptr) throw;
        place.fail("format", name + ' ' + error.message());
    }
    std::uint64_t vertices = 0;
    for (const Model::Piece& piece : line.model->pieces) vertices += piece.positions.size();
    budget_.spend_steps(bytes.size() + 20 * vertices);
    budget_.spend_memory(150 * vertices);
    line.path = rectangle(line.model->box().grown(default_tolerance));
    return line;
}

void Models::scatter(std::size_t host, LevelBuilder& builder) {
    const std::uint32_t host_line = builder.level().placed[host].line;
    const Location location = builder.level().lines[host_line].location;
    Line line = line_for(builder.level().lines[host_line].settings.scatter_item.value_or(""),
                         files_.named(location.file), place_of(location));
    PendingGroup instance{{.name = line.name, .instance = location}};
    const auto [known, is_new] = scattered_.try_emplace(line.model.get());
    if (is_new) known->second = builder.add_line(std::move(line), {}, "model").value_or(0);
    builder.scatter(host, [&, index = known->second] { builder.place(index, &instance); });
    builder.level().lines[host_line].scatters_prefab = false;
}

}  // namespace splinebake::formats
