#include "gltf/file.hpp"

#include <cmath>
#include <cstring>

namespace splinebake::gltf {
namespace {

/// tinygltf reads nested values by recursion.
constexpr int deepest_json = 250;

template <class Value>
Value value_at(const char* bytes) {
    Value value{};
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

/// From 2.8.23, tinygltf ignores a set of callbacks with one missing, and keeps its own.
template <class Callbacks = tinygltf::FsCallbacks>
Callbacks no_files() {
    Callbacks callbacks{};
    callbacks.FileExists = [](const std::string&, void*) { return false; };
    callbacks.ExpandFilePath = [](const std::string& path, void*) { return path; };
    callbacks.ReadWholeFile = [](auto*, auto*, const std::string&, void*) { return false; };
    callbacks.WriteWholeFile = [](auto*, const std::string&, const auto&, void*) { return false; };
    if constexpr (requires { callbacks.GetFileSizeInBytes; })
        callbacks.GetFileSizeInBytes = [](auto*, auto*, const std::string&, void*) { return false; };
    return callbacks;
}

/// tinygltf does not check that an image's view lies within its buffer, so only one from a data URI is taken here.
bool keep_image(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/, int /*width*/,
                int /*height*/, const unsigned char* bytes, int size, void* /*context*/) {
    if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
    return true;
}

void check_nesting(std::string_view json) {
    int depth = 0;
    bool is_in_string = false;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char letter = json[at];
        at += letter == '\\' ? 1 : 0;
        is_in_string = is_in_string != (letter == '"');
        if (is_in_string) continue;
        depth += letter == '[' || letter == '{' ? 1 : letter == ']' || letter == '}' ? -1 : 0;
        if (depth > deepest_json) refuse_damaged("its JSON is nested too deeply");
    }
}

}  // namespace

void refuse_damaged(const std::string& fault) { throw Refusal("is no whole glTF file: " + fault); }

std::string_view json_text_of(std::string_view bytes) {
    constexpr std::size_t header = 20;
    if (bytes.starts_with("glTF")) {
        const auto word = [&](std::size_t at) { return std::uint64_t{value_at<std::uint32_t>(bytes.data() + at)}; };
        if (bytes.size() < header || word(8) > bytes.size() || header + word(12) > word(8))
            refuse_damaged("it is cut short");
        // tinygltf leaves the binary chunk's own header out of its sum.
        const auto json_end = static_cast<std::size_t>(header + word(12));
        if (json_end < word(8) && (json_end + 8 > word(8) || json_end + 8 + word(json_end) > word(8)))
            refuse_damaged("it is cut short");
        bytes = bytes.substr(header, json_end - header);
    }
    check_nesting(bytes);
    return bytes;
}

File::File(std::string_view bytes, bool keeps_extras) {
    json_text_of(bytes);
    tinygltf::TinyGLTF loader;
    loader.SetStoreOriginalJSONForExtrasAndExtensions(keeps_extras);
    loader.SetImageLoader(keep_image, nullptr);
    loader.SetFsCallbacks(no_files());
    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(bytes.size());
    bool is_loaded = false;
    try {
        is_loaded = bytes.starts_with("glTF")
                        ? loader.LoadBinaryFromMemory(&model_, &error, &warning,
                                                      reinterpret_cast<const unsigned char*>(bytes.data()), size)
                        : loader.LoadASCIIFromString(&model_, &error, &warning, bytes.data(), size, "");
    } catch (const std::out_of_range&) {
        error = "a buffer is empty";
    }
    if (!is_loaded) refuse_damaged(error.substr(0, std::min<std::size_t>(error.find('\n'), 200)));
}

std::string_view File::view(int index) const {
    const tinygltf::BufferView& own = item_at(model_.bufferViews, index);
    const std::vector<unsigned char>& data = item_at(model_.buffers, own.buffer).data;
    if (own.byteOffset > data.size() || own.byteLength > data.size() - own.byteOffset)
        refuse_damaged("a view lies outside its data");
    return {reinterpret_cast<const char*>(data.data()) + own.byteOffset, own.byteLength};
}

std::string_view File::image(int index) const {
    const tinygltf::Image& own = item_at(model_.images, index);
    if (own.bufferView >= 0) return view(own.bufferView);
    return {reinterpret_cast<const char*>(own.image.data()), own.image.size()};
}

File::Elements File::elements(int accessor) const {
    const tinygltf::Accessor& own = item_at(model_.accessors, accessor);
    if (own.sparse.isSparse) throw Refusal({"has a sparse accessor, which is not read", "export it without those"});
    const std::string_view bytes = view(own.bufferView);
    const int parts = tinygltf::GetNumComponentsInType(own.type);
    const int part_size = tinygltf::GetComponentSizeInBytes(own.componentType);
    if (parts <= 0 || part_size <= 0 || part_size > 4) refuse_damaged("an accessor has an unknown type");
    const std::size_t size = static_cast<std::size_t>(parts) * part_size;
    const std::size_t stride = std::max(size, model_.bufferViews[own.bufferView].byteStride);
    if (own.count == 0 || own.byteOffset > bytes.size() || size > bytes.size() - own.byteOffset ||
        own.count - 1 > (bytes.size() - own.byteOffset - size) / stride)
        refuse_damaged("a mesh lies outside its data");
    return {bytes.data() + own.byteOffset,
            own.count,
            static_cast<std::size_t>(parts),
            static_cast<std::size_t>(part_size),
            stride,
            own.componentType,
            own.normalized};
}

double File::Elements::at(std::size_t index, std::size_t part) const {
    const char* place = data + index * stride + part * part_size;
    const auto whole = [&]<class Number>(Number /*type*/) {
        const double value = value_at<Number>(place);
        return is_normalized ? std::max(-1.0, value / std::numeric_limits<Number>::max()) : value;
    };
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return whole(std::int8_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return whole(std::uint8_t{});
        case TINYGLTF_COMPONENT_TYPE_SHORT: return whole(std::int16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return whole(std::uint16_t{});
        case TINYGLTF_COMPONENT_TYPE_FLOAT: break;
        default: return whole(std::uint32_t{});
    }
    if (!std::isfinite(value_at<float>(place))) refuse_damaged("a mesh has a number that is not finite");
    return value_at<float>(place);
}

std::vector<std::uint32_t> File::indices(int accessor, std::size_t limit) const {
    const Elements from = elements(accessor);
    std::vector<std::uint32_t> values(from.count);
    for (std::size_t index = 0; index < from.count; ++index) {
        const double value = from.at(index, 0);
        if (value < 0 || value >= static_cast<double>(limit))
            refuse_damaged("a triangle has a corner that its mesh lacks");
        values[index] = static_cast<std::uint32_t>(value);
    }
    return values;
}

}  // namespace splinebake::gltf
