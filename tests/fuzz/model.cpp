#include <cmath>

#include "fuzz/harness.hpp"
#include "gltf/read_model.hpp"

namespace {

using namespace splinebake;

void check_model(const std::string& bytes) {
    try {
        const Model model =
            gltf::read_model(bytes, {[](int number, std::string_view) { return number; }, [](const Message&) {}});
        for (const Model::Piece& piece : model.pieces) {
            const std::size_t count = piece.positions.size();
            fuzz::require(piece.normals.size() == count && piece.uvs.size() == count, "each vertex has all its data");
            for (const auto& [a, b, c] : piece.triangles)
                fuzz::require(std::max({a, b, c}) < count, "each corner is a vertex");
            for (const auto& [x, y, z] : piece.positions)
                fuzz::require(std::isfinite(x + y + z), "each place is finite");
        }
    } catch (const Refusal& error) {
        fuzz::require(!error.message().empty(), "a refusal gives its cause");
    }
}

/// Chance seldom keeps the lengths in a .glb right, so each input is also tried with those mended.
std::string with_true_lengths(std::string bytes) {
    const std::size_t marker = bytes.find(std::string("BIN\0", 4), 24);
    if (marker == std::string::npos) return bytes;
    const std::size_t padding = (4 - marker % 4) % 4;
    bytes.insert(marker - 4, padding, ' ').append((4 - bytes.size() % 4) % 4, '\0');
    const std::size_t json_end = marker - 4 + padding;
    for (const auto& [at, value] : {std::pair<std::size_t, std::size_t>{8, bytes.size()},
                                    {12, json_end - 20},
                                    {json_end, bytes.size() - json_end - 8}}) {
        for (std::size_t byte = 0; byte < 4; ++byte) bytes[at + byte] = static_cast<char>(value >> 8 * byte);
    }
    return bytes;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    check_model(fuzz::text_of(data, size));
    check_model(with_true_lengths(fuzz::text_of(data, size)));
    return 0;
}
