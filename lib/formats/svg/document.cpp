#include "formats/svg/document.hpp"

#include <fmt/format.h>
#include <tinyxml2.h>

#include <charconv>
#include <utility>

#include "formats/svg/xml_text.hpp"
#include "text/strings.hpp"

namespace splinebake::formats::svg {
namespace {

constexpr std::string_view svg_namespace = "http://www.w3.org/2000/svg";

/// In the order of Tag.
constexpr std::array<std::string_view, static_cast<std::size_t>(Tag::other)> tag_names{"path",
                                                                                       "rect",
                                                                                       "circle",
                                                                                       "ellipse",
                                                                                       "line",
                                                                                       "polyline",
                                                                                       "polygon",
                                                                                       "g",
                                                                                       "a",
                                                                                       "switch",
                                                                                       "svg",
                                                                                       "symbol",
                                                                                       "use",
                                                                                       "text",
                                                                                       "flowRoot",
                                                                                       "image",
                                                                                       "foreignObject",
                                                                                       "style",
                                                                                       "clipPath",
                                                                                       "linearGradient",
                                                                                       "radialGradient",
                                                                                       "pattern",
                                                                                       "stop"};

std::pair<std::string_view, std::string_view> split_prefix(std::string_view name) {
    const std::size_t colon = name.find(':');
    if (colon == std::string_view::npos) return {{}, name};
    return {name.substr(0, colon), name.substr(colon + 1)};
}

/// The character that `_xHH_` at the start of `text` stands for, and the size of that escape; or a size of 0.
std::pair<char32_t, std::size_t> escape_at(std::string_view text) {
    const std::size_t end = text.starts_with("_x") ? text.substr(0, 9).find('_', 2) : 0;
    std::uint32_t code = 0;
    if (end < 4 || end > text.size() || std::from_chars(&text[2], &text[end], code, 16).ptr != &text[end]) return {};
    return {code, end + 1};
}

/// Illustrator and CorelDRAW write what an id may not hold as `_xHH_` or `_xHHHH_`, in UTF-16.
std::string unescaped(std::string_view id) {
    std::string name;
    while (!id.empty()) {
        auto [code, size] = escape_at(id);
        if (const auto [low, more] = escape_at(id.substr(size)); code >> 10 == 0x36 && low >> 10 == 0x37) {
            code = 0x10000 + ((code & 0x3FF) << 10) + (low & 0x3FF);
            size += more;
        }
        // What no editor would escape is the name's own, as in "tile_x32_y64".
        const char plain = code < 0x80 ? static_cast<char>(code) : ' ';
        const bool is_coordinate = id.size() > size + 1 && id[size] == 'y' && is_digit(id[size + 1]);
        if (code < ' ' || is_letter(plain) || (is_digit(plain) && !name.empty()) || is_coordinate) {
            name += id.front();
            id.remove_prefix(1);
        } else {
            append_utf8(name, code);
            id.remove_prefix(size);
        }
    }
    return name;
}

/// True for no id, and for those that editors make up, such as "g12", "svg_3" and "Layer_1".
bool says_nothing(std::string_view id) {
    constexpr std::array<std::string_view, 6> stems{"", "g", "svg", "layer", "group", "id"};
    return find_keyword<int>(id.substr(0, id.find_last_not_of("0123456789_- ") + 1), stems).has_value();
}

/// SVG-edit, Method Draw and Boxy SVG name a layer by its title. On what has a name, a title is a tooltip.
bool is_named_by_title(const Element& element) {
    return element.tag == Tag::g && element.value("inkscape:label").empty() && element.value("data-name").empty() &&
           element.typed_name == nullptr && (says_nothing(element.value("id")) || element.value("class") == "layer");
}

/// Each target of a `use` is counted through once, and a cycle adds nothing.
std::size_t count_drawn_in(const Element& element, int depth,
                           std::unordered_map<const Element*, std::size_t>& by_target) {
    std::size_t count = 1;
    if (depth > max_nesting) return count;
    if (element.tag == Tag::use && element.href().starts_with('#')) {
        const Element* target = element.document->find(element.href().substr(1));
        if (target != nullptr && by_target.try_emplace(target).second) {
            const std::size_t within = count_drawn_in(*target, depth + 1, by_target);
            by_target[target] = within;
        }
        count += by_target[target];
    }
    for (const Element* child = element.first_child; child != nullptr; child = child->next_sibling) {
        if (child->is_drawn()) count += count_drawn_in(*child, depth + 1, by_target);
    }
    return std::min(count, max_objects + 2);
}

}  // namespace

class Document::Builder {
public:
    Builder(Document& document, const PreparedXml& prepared, Budget& budget)
        : document_(document), budget_(budget), next_item_(prepared.items.begin()) {}

    Element& add(const tinyxml2::XMLElement& source, const Element* parent) {
        Element& element = document_.elements_.emplace_back();
        element.document = &document_;
        element.parent = parent;
        element.line = next_item_->line;
        element.column = next_item_->column;
        ++next_item_;
        const std::size_t outer_bindings = bindings_.size();
        add_attributes(source, element);
        name_element(keep(source.Name()), element);
        const std::string_view id = element.value("id");
        if (const std::string_view own = element.value("serif:id"); !own.empty()) {
            set_typed_name(own, element);
        } else if (contains(id, "_x")) {
            set_typed_name(unescaped(id), element);
        }
        add_children(source, element);
        for (; bindings_.size() > outer_bindings; bindings_.pop_back()) {
            namespaces_[bindings_.back().first] = bindings_.back().second;
        }
        return element;
    }

private:
    /// Copies a string, so that tinyxml2's tree can be freed before the level is built.
    std::string_view keep(std::string_view text) {
        std::string& strings = document_.strings_;
        strings += text;
        return std::string_view(strings).substr(strings.size() - text.size());
    }

    void set_typed_name(std::string_view text, Element& element) {
        std::string name;
        while (!trimmed(text).empty()) name.append(name.empty() ? "" : " ").append(take_word(text));
        if (name.empty()) return;
        budget_.spend_memory(2 * sizeof(std::string) + name.size());
        element.typed_name = &document_.typed_names_.emplace_back(std::move(name));
    }

    std::string_view namespace_of(std::string_view prefix) const {
        const auto found = namespaces_.find(prefix);
        return found != namespaces_.end() ? found->second : std::string_view();
    }

    void add_attributes(const tinyxml2::XMLElement& source, Element& element) {
        std::vector<Attribute>& all = document_.attributes_;
        const std::size_t first = all.size();
        for (const auto* attribute = source.FirstAttribute(); attribute != nullptr; attribute = attribute->Next()) {
            const auto [line, column, withheld] = *next_item_++;
            const std::string_view value = withheld.empty() ? keep(attribute->Value()) : withheld;
            const Attribute& added = all.emplace_back(Attribute{keep(attribute->Name()), value, line, column});
            if (added.name != "xmlns" && !added.name.starts_with("xmlns:")) continue;
            const std::string_view prefix = added.name.substr(std::min<std::size_t>(added.name.size(), 6));
            bindings_.emplace_back(prefix, std::exchange(namespaces_[prefix], added.value));
        }
        const std::span<Attribute> own = std::span(all).subspan(first);
        for (Attribute& attribute : own) {
            if (attribute.name.ends_with(":href") &&
                namespace_of(split_prefix(attribute.name).first).ends_with("/xlink")) {
                attribute.name = "xlink:href";
            } else if (attribute.name.ends_with(":label") &&
                       namespace_of(split_prefix(attribute.name).first).ends_with("/inkscape")) {
                attribute.name = "inkscape:label";
            } else if (attribute.name.ends_with(":id") &&
                       contains(namespace_of(split_prefix(attribute.name).first), "serif.com")) {
                attribute.name = "serif:id";
            }
        }
        element.attributes = own;
    }

    void name_element(std::string_view full_name, Element& element) {
        const auto [prefix, name] = split_prefix(full_name);
        const std::string_view space = namespace_of(prefix);
        if (element.parent == nullptr) root_namespace_ = space;
        const bool is_svg =
            space.empty() ? prefix.empty() || prefix == "svg" : space == svg_namespace || space == root_namespace_;
        element.name = is_svg ? name : name == "page" && space.ends_with("/inkscape") ? "inkscape:page" : full_name;
        if (is_svg)
            element.tag = static_cast<Tag>(std::find(tag_names.begin(), tag_names.end(), name) - tag_names.begin());
    }

    void add_children(const tinyxml2::XMLElement& source, Element& element) {
        const Element** link = &element.first_child;
        std::string style;
        bool has_title = false;
        for (const auto* node = source.FirstChild(); node != nullptr; node = node->NextSibling()) {
            if (node->ToElement() == nullptr) {
                element.has_text = true;
                if (element.tag == Tag::style) style += node->Value();
                continue;
            }
            Element& child = add(*node->ToElement(), &element);
            const char* title = child.name == "title" ? node->ToElement()->GetText() : nullptr;
            if (title != nullptr && !std::exchange(has_title, true) && is_named_by_title(element))
                set_typed_name(title, element);
            child.siblings_before = element.child_count++;
            element.has_text = element.has_text || child.has_text;
            *std::exchange(link, &child.next_sibling) = &child;
        }
        const bool is_css =
            !style.empty() && (element.value("type").empty() || contains(lowered(element.value("type")), "css"));
        if (is_css) document_.style_texts_.push_back({std::move(style), element.place()});
    }

    Document& document_;
    Budget& budget_;
    std::vector<SourceItem>::const_iterator next_item_;
    std::unordered_map<std::string_view, std::string_view> namespaces_;
    /// Each prefix that an open element binds, with what it meant before.
    std::vector<std::pair<std::string_view, std::string_view>> bindings_;
    std::string_view root_namespace_;
};

Document::Document(const SourceFile& file, Budget& budget, Warnings& warnings) : file_(file) {
    tinyxml2::XMLDocument xml;
    PreparedXml prepared = prepare_xml(file.text, &file.name, budget, warnings);
    if (xml.Parse(prepared.text.data(), prepared.text.size()) != tinyxml2::XML_SUCCESS) {
        file.place().fail("syntax", {fmt::format("the XML is malformed ({})", xml.ErrorName()), "save the file again"});
    }
    // Elements point to each other and to their attributes and strings, so nothing may grow later.
    strings_.reserve(prepared.text.size());
    elements_.reserve(prepared.element_count);
    attributes_.reserve(prepared.items.size() - prepared.element_count);
    Builder(*this, prepared, budget).add(*xml.RootElement(), nullptr);
    budget.release_memory(prepared.passing_bytes);
    if (root().tag != Tag::svg) {
        root().place().fail("format", {fmt::format("the root element is {}, not \"svg\"", excerpt(root().name)),
                                       "save the level as plain SVG"});
    }
}

const Element* Document::find(std::string_view id) const {
    if (!by_id_) {
        by_id_.emplace();
        for (const Element& element : elements_) {
            const Attribute* own = element.find("id");
            if (own != nullptr || (own = element.find("xml:id")) != nullptr) by_id_->try_emplace(own->value, &element);
        }
    }
    const auto found = by_id_->find(id);
    return found != by_id_->end() ? found->second : nullptr;
}

std::size_t Document::count_drawn() const {
    std::unordered_map<const Element*, std::size_t> by_target;
    return count_drawn_in(root(), 0, by_target) - 1;
}

const Attribute* Element::find(std::string_view attribute) const {
    for (const Attribute& candidate : attributes) {
        if (candidate.name == attribute) return &candidate;
    }
    return nullptr;
}

std::string_view Element::value(std::string_view attribute) const {
    const Attribute* found = find(attribute);
    return found != nullptr ? trimmed(found->value) : std::string_view();
}

std::string_view Element::href() const { return value(find("href") != nullptr ? "href" : "xlink:href"); }

Place Element::place() const { return {&document->file().name, line, column}; }

Place Element::place(const Attribute& attribute) const {
    return {&document->file().name, attribute.line, attribute.column};
}

css::Subject Element::subject() const {
    return {name, attributes, siblings_before, parent != nullptr ? parent->child_count - siblings_before - 1 : 0,
            parent == nullptr};
}

}  // namespace splinebake::formats::svg
