#pragma once

#include <deque>
#include <unordered_map>

#include "formats/css/selector.hpp"
#include "formats/import/files.hpp"

namespace splinebake::formats::svg {

using css::Attribute;
class Document;

/// The elements that matter here. Shapes come first.
enum class Tag {
    path,
    rect,
    circle,
    ellipse,
    line,
    polyline,
    polygon,
    g,
    a,
    switch_,
    svg,
    symbol,
    use,
    text,
    flow_root,
    image,
    foreign_object,
    style,
    clip_path,
    linear_gradient,
    radial_gradient,
    pattern,
    stop,
    other
};

struct Element {
    Tag tag = Tag::other;
    bool has_text = false;  ///< Here or further down.
    int line = 0;
    int column = 0;
    int siblings_before = 0;
    int child_count = 0;
    std::string_view name;  ///< Without its prefix if it is SVG's.
    std::span<const Attribute> attributes;
    const Document* document = nullptr;
    const Element* parent = nullptr;
    const Element* first_child = nullptr;
    const Element* next_sibling = nullptr;
    /// The name that the designer typed, where an editor keeps it elsewhere than in inkscape:label or data-name.
    const std::string* typed_name = nullptr;

    bool is_shape() const { return tag <= Tag::polygon; }
    /// False for definitions, symbols and metadata, which are not drawn where they stand.
    bool is_drawn() const { return tag <= Tag::foreign_object && tag != Tag::symbol; }
    const Attribute* find(std::string_view attribute) const;
    /// An attribute's value without space around it; empty if it is missing.
    std::string_view value(std::string_view attribute) const;
    std::string_view href() const;
    Place place() const;
    Place place(const Attribute& attribute) const;
    css::Subject subject() const;
};

/// The text of a <style> element.
struct StyleText {
    std::string text;
    Place place;
};

/// An SVG file as a tree with its namespaces settled: Inkscape's, Affinity's and XLink's names have their usual
/// prefixes.
class Document {
public:
    /// Throws InputError.
    Document(const SourceFile& file, Budget& budget, Warnings& warnings);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    const SourceFile& file() const { return file_; }
    const Element& root() const { return elements_.front(); }
    /// In document order.
    std::span<const Element> elements() const { return elements_; }
    const std::vector<StyleText>& style_texts() const { return style_texts_; }
    /// The first element with this id, or null.
    const Element* find(std::string_view id) const;
    /// How many elements are drawn once `use` within this file is expanded, counting to just past max_objects.
    std::size_t count_drawn() const;

private:
    class Builder;

    const SourceFile& file_;
    std::string strings_;
    std::deque<std::string> typed_names_;
    std::vector<Element> elements_;
    std::vector<Attribute> attributes_;
    std::vector<StyleText> style_texts_;
    mutable std::optional<std::unordered_map<std::string_view, const Element*>> by_id_;
};

}  // namespace splinebake::formats::svg
