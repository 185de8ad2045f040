#include "formats/svg/servers.hpp"

#include "text/strings.hpp"

#include <algorithm>

namespace splinebake::formats::svg {

Server::Server(const Element& element, Scene& scene) {
    const auto is_gradient = [](const Element& any) {
        return any.tag == Tag::linear_gradient || any.tag == Tag::radial_gradient;
    };
    for (const Element* next = &element; next != nullptr && chain_.size() < max_nesting;
         next = contains(next->href(), "#") ? scene.follow(next->href(), *next) : nullptr) {
        const bool is_akin = is_gradient(element) ? is_gradient(*next) : next->tag == Tag::pattern;
        if (!is_akin || std::find(chain_.begin(), chain_.end(), next) != chain_.end()) break;
        chain_.push_back(next);
    }
}

std::string_view Server::value(std::string_view attribute, bool from_own_kind) const {
    for (const Element* element : chain_) {
        if (element->find(attribute) != nullptr && (!from_own_kind || element->tag == chain_[0]->tag))
            return element->value(attribute);
    }
    return {};
}

const Element* Server::content() const {
    for (const Element* element : chain_) {
        for (const Element* child = element->first_child; child != nullptr; child = child->next_sibling) {
            if (element->tag == Tag::pattern ? child->is_drawn() : child->tag == Tag::stop) return element;
        }
    }
    return nullptr;
}

double Server::length(std::string_view attribute, Axis axis, double percent, const Metrics& metrics) const {
    return metrics.resolve(parse_length(value(attribute, true)).value_or(Length{percent, Length::Unit::percent}), axis);
}

}  // namespace splinebake::formats::svg
