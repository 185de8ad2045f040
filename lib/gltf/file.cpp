#include "gltf/file.hpp"

#include <meshoptimizer.h>

#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

namespace splinebake::gltf {
namespace {

/// tinygltf reads nested values by recursion.
constexpr int deepest_json = 250;
constexpr const char* meshopt_name = "EXT_meshopt_compression";
/// Bytes that are decoded for each that is stored. meshoptimizer never passes 64.
constexpr std::size_t most_inflation = 80;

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

/// tinygltf would refuse a buffer that only stands for decoded data, so each such is given one byte.
std::string with_token_fallbacks(std::string_view bytes, std::string_view text) {
    nlohmann::json root = nlohmann::json::parse(text, nullptr, false);
    if (!root.is_object()) refuse_damaged("its JSON is broken");
    for (nlohmann::json& buffer : root["buffers"]) {
        if (buffer.is_object() && buffer.contains("extensions") && buffer["extensions"].contains(meshopt_name))
            buffer = {{"byteLength", 1}, {"uri", "data:application/octet-stream;base64,AA=="}};
    }
    std::string json = root.dump();
    if (text.size() == bytes.size()) return json;
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string result = std::string(bytes.substr(0, 20)) + json;
    result += bytes.substr(20 + text.size(), value_at<std::uint32_t>(bytes.data() + 8) - 20 - text.size());
    const std::array sizes{static_cast<std::uint32_t>(result.size()), static_cast<std::uint32_t>(json.size())};
    std::memcpy(&result[8], sizes.data(), sizeof sizes);
    return result;
}

/// False if the data is damaged. The library asserts what is checked here.
bool decode(const tinygltf::Value& facts, std::string_view bytes, std::size_t count, std::size_t stride,
            unsigned char* into) {
    const auto says = [&](const char* key, const char* word) {
        return facts.Get(key) == tinygltf::Value(std::string(word));
    };
    const auto* from = reinterpret_cast<const unsigned char*>(bytes.data());
    if (!says("mode", "ATTRIBUTES")) {
        if (stride != 2 && stride != 4) return false;
        if (says("mode", "INDICES")) return meshopt_decodeIndexSequence(into, count, stride, from, bytes.size()) == 0;
        return count % 3 == 0 && meshopt_decodeIndexBuffer(into, count, stride, from, bytes.size()) == 0;
    }
    if (stride % 4 != 0 || stride > 256 || meshopt_decodeVertexBuffer(into, count, stride, from, bytes.size()) != 0)
        return false;
    if (says("filter", "EXPONENTIAL")) meshopt_decodeFilterExp(into, count, stride);
    if (says("filter", "OCTAHEDRAL") && stride <= 8) meshopt_decodeFilterOct(into, count, stride);
    return true;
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
    const std::string_view text = json_text_of(bytes);
    if (text.find(meshopt_name) == std::string_view::npos) {
        load(bytes, keeps_extras);
    } else {
        load(with_token_fallbacks(bytes, text), keeps_extras);
        decode_views();
    }
}

void File::decode_views() {
    std::uint64_t bytes_left = 0;
    for (const tinygltf::Buffer& buffer : model_.buffers)
        bytes_left += std::uint64_t{most_inflation} * buffer.data.size();
    bytes_left = std::min(bytes_left, std::uint64_t{1} << 31);
    for (std::size_t index = 0; index < model_.bufferViews.size(); ++index) {
        tinygltf::BufferView& own = model_.bufferViews[index];
        const auto found = own.extensions.find(meshopt_name);
        if (found == own.extensions.end() || !found->second.IsObject()) continue;
        const auto size_of = [&](const char* key) {
            const tinygltf::Value& value = found->second.Get(key);
            return static_cast<std::size_t>(value.IsNumber() ? std::clamp(value.GetNumberAsDouble(), 0.0, 0x1p31 - 1)
                                                             : 0);
        };
        const auto [count, stride] = std::pair(size_of("count"), size_of("byteStride"));
        std::tie(own.buffer, own.byteOffset, own.byteLength) =
            std::tuple(static_cast<int>(size_of("buffer")), size_of("byteOffset"), size_of("byteLength"));
        if (count == 0 || stride == 0 || count > bytes_left / stride)
            refuse_damaged("a compressed view has a wrong size");
        bytes_left -= count * stride;
        tinygltf::Buffer decoded;
        decoded.data.resize(count * stride);
        if (!decode(found->second, view(static_cast<int>(index)), count, stride, decoded.data.data()))
            refuse_damaged("a compressed view cannot be decoded");
        std::tie(own.buffer, own.byteOffset, own.byteLength) =
            std::tuple(static_cast<int>(model_.buffers.size()), 0, count * stride);
        model_.buffers.push_back(std::move(decoded));
    }
}

void File::load(std::string_view bytes, bool keeps_extras) {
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
