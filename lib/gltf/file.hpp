#pragma once

#include <tiny_gltf.h>

#include <cstdint>

#include <string_view>

#include "text/message.hpp"

namespace splinebake::gltf {

[[noreturn]] void refuse_damaged(const std::string& fault);

/// Throws Refusal if there is no such item.
template <class Item>
const Item& item_at(const std::vector<Item>& items, std::int64_t index) {
    if (index < 0 || static_cast<std::uint64_t>(index) >= items.size())
        refuse_damaged("it refers to something that it lacks");
    return items[static_cast<std::size_t>(index)];
}

/// The JSON of a .glb, or all of a .gltf. Throws Refusal.
std::string_view json_text_of(std::string_view bytes);

/// A glTF file that holds all its data: no other file is opened. Its methods check what they read, and throw Refusal.
class File {
public:
    /// It may be compressed with meshoptimizer. With `keeps_extras`, they are kept as text too.
    explicit File(std::string_view bytes, bool keeps_extras = false);

    const tinygltf::Model* operator->() const { return &model_; }

    /// As it is stored. Empty if it is in another file.
    std::string_view image(int index) const;
    /// The numbers of an accessor with so many in each element. Those that it lacks are 1.
    template <std::size_t Size>
    std::vector<std::array<float, Size>> vectors(int accessor) const {
        const Elements from = elements(accessor);
        std::vector<std::array<float, Size>> values(from.count);
        for (std::size_t index = 0; index < from.count; ++index) {
            for (std::size_t part = 0; part < Size; ++part)
                values[index][part] = part < from.parts ? static_cast<float>(from.at(index, part)) : 1;
        }
        return values;
    }
    /// Each is less than `limit`.
    std::vector<std::uint32_t> indices(int accessor, std::size_t limit) const;

private:
    struct Elements {
        const char* data;
        std::size_t count, parts, part_size, stride;
        int type;
        bool is_normalized;

        double at(std::size_t index, std::size_t part) const;
    };

    std::string_view view(int index) const;
    Elements elements(int accessor) const;

    void load(std::string_view bytes, bool keeps_extras);
    void decode_views();

    tinygltf::Model model_;
};

}  // namespace splinebake::gltf
