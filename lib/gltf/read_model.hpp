#pragma once

#include <functional>

#include "level/model.hpp"
#include "text/message.hpp"

namespace splinebake::gltf {

inline constexpr std::size_t max_model_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_model_json_bytes = std::size_t{4} << 20;
/// Of its vertices, and of its triangles. A mesh counts for each node that shows it.
inline constexpr std::size_t max_model_elements = 2'000'000;

/// A refusal of what is too large.
class PastLimit : public Refusal {
public:
    using Refusal::Refusal;
};

struct ModelSink {
    /// Takes one of the file's images, perhaps more than once, and returns its index among the level's.
    std::function<int(int number, std::string_view bytes)> add_image;
    std::function<void(const Message&)> warn;
};

/// Reads a .glb. Throws Refusal. Each message is to follow the model's name.
Model read_model(std::string_view bytes, const ModelSink& sink);

}  // namespace splinebake::gltf
