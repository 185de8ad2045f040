#include "support/glb.hpp"

#include <cstring>
#include <nlohmann/json.hpp>
#include <set>

namespace splinebake::test {
namespace {

using nlohmann::json;

Point3 minus(const Point3& a, const Point3& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }

Point3 cross3(const Point3& a, const Point3& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

template <class Value>
Value load(const std::string& bytes, std::size_t offset) {
    if (offset + sizeof(Value) > bytes.size()) throw std::runtime_error("the file is cut short");
    Value value;
    std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
}

class Reader {
public:
    Reader(const std::string& bytes, const std::string& text)
        : bytes_(bytes), document_(json::parse(text)), buffer_start_(28 + text.size()) {}

    std::vector<GlbNode> run() {
        for (const json& root : document_.at("scenes").at(0).value("nodes", json::array())) walk(root, "");
        return std::move(nodes_);
    }

private:
    Point3 element(const json& index, std::size_t at) const {
        const json& accessor = document_.at("accessors").at(index.get<std::size_t>());
        const json& view = document_.at("bufferViews").at(accessor.at("bufferView").get<std::size_t>());
        if (at >= accessor.at("count").get<std::size_t>()) throw std::runtime_error("an index is out of range");
        const std::size_t start = buffer_start_ + view.value("byteOffset", 0U) + accessor.value("byteOffset", 0U);
        const int type = accessor.at("componentType");
        if (type == 5123) return {static_cast<double>(load<std::uint16_t>(bytes_, start + 2 * at))};
        if (type == 5125) return {static_cast<double>(load<std::uint32_t>(bytes_, start + 4 * at))};
        const std::size_t width = accessor.at("type") == "VEC3" ? 3 : 2;
        Point3 value{};
        for (std::size_t i = 0; i < width; ++i) value[i] = load<float>(bytes_, start + 4 * (at * width + i));
        return value;
    }

    Point3 to_world(Point3 p) const {
        for (auto node = ancestry_.rbegin(); node != ancestry_.rend(); ++node) {
            const auto scale = (*node)->value("scale", Point3{1, 1, 1});
            const auto turn = (*node)->value("rotation", std::array<double, 4>{0, 0, 0, 1});
            const auto shift = (*node)->value("translation", Point3{});
            for (std::size_t i = 0; i < 3; ++i) p[i] *= scale[i];
            const Point3 once = cross3({turn[0], turn[1], turn[2]}, p);
            const Point3 twice = cross3({turn[0], turn[1], turn[2]}, once);
            for (std::size_t i = 0; i < 3; ++i) p[i] += 2 * turn[3] * once[i] + 2 * twice[i] + shift[i];
        }
        return p;
    }

    void add_faces(const json& primitive, std::vector<Face>& faces) const {
        const json& attributes = primitive.at("attributes");
        const auto count_of = [&](const json& index) {
            return document_.at("accessors").at(index.get<std::size_t>()).at("count").get<std::size_t>();
        };
        std::vector<Point3> positions(count_of(attributes.at("POSITION")));
        for (std::size_t i = 0; i < positions.size(); ++i)
            positions[i] = to_world(element(attributes.at("POSITION"), i));
        for (std::size_t at = 0, count = count_of(primitive.at("indices")); at < count; ++at) {
            if (at % 3 == 0) faces.push_back({.material = primitive.at("material")});
            const auto vertex = static_cast<std::size_t>(element(primitive.at("indices"), at)[0]);
            faces.back().corners[at % 3] = positions.at(vertex);
            if (attributes.contains("NORMAL")) faces.back().normals[at % 3] = element(attributes.at("NORMAL"), vertex);
            if (!attributes.contains("TEXCOORD_0")) continue;
            const Point3 uv = element(attributes.at("TEXCOORD_0"), vertex);
            faces.back().uvs[at % 3] = {uv[0], uv[1]};
        }
    }

    void walk(std::size_t index, const std::string& parent) {
        const json& source = document_.at("nodes").at(index);
        ancestry_.push_back(&source);
        GlbNode node{source.at("name"),
                     source.at("extras").at("splinebake").at("kind"),
                     parent,
                     source.at("extras").dump(),
                     source.value("mesh", -1),
                     to_world({})};
        if (node.mesh >= 0) {
            for (const json& primitive : document_.at("meshes").at(node.mesh).at("primitives"))
                add_faces(primitive, node.faces);
        }
        nodes_.push_back(node);
        for (const json& child : source.value("children", json::array())) walk(child, node.name);
        ancestry_.pop_back();
    }

    const std::string& bytes_;
    json document_;
    std::size_t buffer_start_;
    std::vector<const json*> ancestry_;
    std::vector<GlbNode> nodes_;
};

}  // namespace

Point3 Face::area_vector() const {
    const Point3 twice = cross3(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
    return {twice[0] / 2, twice[1] / 2, twice[2] / 2};
}

Glb::Glb(const std::string& bytes) {
    if (!bytes.starts_with("glTF") || load<std::uint32_t>(bytes, 8) != bytes.size())
        throw std::runtime_error("not a whole GLB file");
    json = bytes.substr(20, load<std::uint32_t>(bytes, 12));
    nodes = Reader(bytes, json).run();
}

std::vector<GlbNode> Glb::of_kind(const std::string& kind) const {
    std::vector<GlbNode> found;
    std::copy_if(nodes.begin(), nodes.end(), std::back_inserter(found),
                 [&](const GlbNode& each) { return each.kind == kind; });
    return found;
}

std::vector<Face> Glb::faces(const std::string& kind) const {
    std::vector<Face> found;
    for (const GlbNode& each : nodes) {
        if (each.kind == kind) found.insert(found.end(), each.faces.begin(), each.faces.end());
    }
    return found;
}

const GlbNode& Glb::node(const std::string& name) const {
    for (const GlbNode& each : nodes) {
        if (each.name == name) return each;
    }
    throw std::runtime_error("no node is named " + name);
}

double front_area(const std::vector<Face>& faces) {
    double area = 0;
    for (const Face& face : faces) area += std::max(0.0, face.area_vector()[2]);
    return area;
}

double volume(const std::vector<Face>& faces) {
    double sum = 0;
    for (const Face& face : faces) {
        const Point3 arm = minus(face.corners[0], faces[0].corners[0]);
        const Point3 area = face.area_vector();
        sum += (arm[0] * area[0] + arm[1] * area[1] + arm[2] * area[2]) / 3;
    }
    return sum;
}

Geos footprint(const std::vector<Face>& faces) {
    std::vector<Geos> triangles;
    for (const Face& face : faces) {
        const auto& [a, b, c] = face.corners;
        if (face.area_vector()[2] > 0) triangles.push_back(Geos::polygon({{a[0], a[1]}, {b[0], b[1]}, {c[0], c[1]}}));
    }
    return Geos::collection(triangles).united();
}

std::array<Point3, 2> extent(const std::vector<Face>& faces) {
    std::array<Point3, 2> box{faces.at(0).corners[0], faces.at(0).corners[0]};
    for (const Face& face : faces) {
        for (const Point3& corner : face.corners) {
            for (std::size_t i = 0; i < 3; ++i) {
                box[0][i] = std::min(box[0][i], corner[i]);
                box[1][i] = std::max(box[1][i], corner[i]);
            }
        }
    }
    return box;
}

std::string collider_fault(const std::vector<Face>& faces) {
    std::set<std::pair<Point3, Point3>> edges;
    std::map<Point3, Point3> next_round_front;
    if (volume(faces) <= 0) return "inside out or flat";
    const double front = extent(faces)[1][2];
    for (const Face& face : faces) {
        const Point3 area = face.area_vector();
        if (area == Point3{}) return "a triangle has no area";
        const auto on_front =
            std::count_if(face.corners.begin(), face.corners.end(), [&](const Point3& p) { return p[2] == front; });
        if ((on_front == 3 && area[2] <= 0) || (on_front == 0 && area[2] >= 0)) return "a face points inwards";
        for (std::size_t i = 0; i < 3; ++i) {
            const Point3& from = face.corners[i];
            const Point3& to = face.corners[(i + 1) % 3];
            if (!edges.emplace(from, to).second) return "an edge has more than two faces";
            if (on_front == 2 && from[2] == front && to[2] == front) next_round_front[to] = from;
        }
    }
    for (const auto& [from, to] : edges) {
        if (!edges.contains({to, from})) return "an edge is open";
    }
    // Faces that point outwards cannot overlap if their outline is a valid polygon of the same area.
    std::vector<std::vector<Vec2>> rings;
    while (!next_round_front.empty()) {
        rings.emplace_back();
        for (auto step = next_round_front.extract(next_round_front.begin()); step;
             step = next_round_front.extract(step.mapped())) {
            rings.back().push_back({step.key()[0], step.key()[1]});
        }
    }
    const Geos outline = Geos::from_rings(rings);
    if (!outline.is_valid()) return "its walls cross or lie inside it";
    return std::abs(outline.area() - front_area(faces)) <= 1e-9 * outline.area() ? "" : "it overlaps itself";
}

}  // namespace splinebake::test
