#include <string>
#include <vector>

namespace tinygltf {
class Model;
}

// tinygltf builds a JSON tree of a whole model, at kilobytes a node. So long lists are written a batch at a time.
namespace splinebake {

std::string to_json(const tinygltf::Model& model);

/// Adds the items of the one list that each model holds to `items`, which are JSON values with commas between.
/// The models are used up.
void append_items(std::vector<tinygltf::Model>& batches, unsigned threads, std::string& items);

/// tinygltf turns null, {} and [] in extras into something else, so each holder is given `true`, and this puts the real
/// ones in, in order. The quotes in the pattern cannot occur unescaped inside a name.
std::string with_extras(std::string_view json, const std::vector<const std::string*>& extras);

}  // namespace splinebake
