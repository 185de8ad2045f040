#include "output/gltf/serialise.hpp"

#include <tiny_gltf.h>

#include <sstream>

#include "platform/parallel.hpp"

namespace splinebake {

std::string to_json(const tinygltf::Model& model) {
    std::ostringstream stream;
    stream.exceptions(std::ios::badbit | std::ios::failbit);
    tinygltf::TinyGLTF writer;
    // Images are in the buffer as they came, and must not be encoded again.
    writer.SetImageWriter(nullptr, nullptr);
    writer.WriteGltfSceneToStream(&model, stream, false, false);
    return std::move(stream).str();
}

void append_items(std::vector<tinygltf::Model>& batches, unsigned threads, std::string& items) {
    std::vector<std::string> texts(batches.size());
    parallel_for(batches.size(), threads, [&](std::size_t batch) { texts[batch] = to_json(batches[batch]); });
    batches.clear();
    for (const std::string& json : texts) {
        const std::size_t open = json.find('[');
        if (open == std::string::npos) throw std::logic_error("a batch holds no list");
        if (!items.empty()) items += ',';
        items.append(json, open + 1, json.rfind(']') - open - 1);
    }
}

std::string with_extras(std::string_view json, const std::vector<const std::string*>& extras) {
    constexpr std::string_view key = R"("extras":)";
    constexpr std::string_view stand_in = R"("extras":true)";
    std::string result;
    result.reserve(json.size() + 96 * extras.size());
    for (const std::string* text : extras) {
        const std::size_t at = json.find(stand_in);
        if (at == std::string_view::npos) throw std::logic_error("there are more extras than places for them");
        result.append(json.substr(0, at + key.size())).append(*text);
        json.remove_prefix(at + stand_in.size());
    }
    return result += json;
}

}  // namespace splinebake
