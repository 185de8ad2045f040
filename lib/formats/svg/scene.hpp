#pragma once

#include <functional>

#include "formats/import/import.hpp"
#include "formats/svg/cascade.hpp"
#include "formats/svg/path_builder.hpp"

namespace splinebake::formats::svg {

/// A coordinate system.
struct Space {
    Transform to_level;
    Vec2 viewport;  ///< What percentages refer to.

    friend bool operator==(const Space&, const Space&) = default;
};

/// An element as it is drawn at one place. Through `use`, an element has many frames.
struct Frame {
    const Element* element = nullptr;
    const Frame* parent = nullptr;
    int depth = 0;
    Style style;
    double opacity = 1;           ///< Multiplied by all above.
    bool displayed = true;        ///< Like all above.
    Space own;                    ///< The element's user space.
    Space content;                ///< Where its children are: within the viewBox of an svg or a symbol.
    std::optional<Box> overflow;  ///< In its own space, the box that cuts its content.

    bool is_hidden() const { return !displayed || opacity == 0 || !style.visible; }
    /// An attribute, or what CSS puts in its place.
    std::string_view geometry(std::string_view attribute) const {
        for (const Variable* set = style.geometry; set != nullptr; set = set->outer) {
            if (equals_any_case(set->name, attribute)) return set->value;
        }
        return element->value(attribute);
    }

    bool has_markers() const {
        const bool takes_them =
            element->tag == Tag::path || (element->tag >= Tag::line && element->tag <= Tag::polygon);
        return takes_them && !(style.marker_start.empty() && style.marker_middle.empty() && style.marker_end.empty());
    }
    /// True if this frame or one above it draws `other`.
    bool lies_in(const Element* other) const {
        return element == other || (parent != nullptr && parent->lies_in(other));
    }
};

/// The tree that is drawn, across files: styles cascade, transforms add up and `use` leads to its target.
class Scene {
public:
    explicit Scene(Import& reading) : import_(reading), path_(reading.budget) {}

    Import& import() { return import_; }
    const Document& load(const SourceFile& file);

    /// Settles the page and returns the frame of the root.
    Frame enter_root(const Document& document);
    /// The page's CSS pixels to the level's metres.
    const Transform& from_pixels() const { return from_pixels_; }

    /// True for a shape, a text or an image that --page leaves out.
    bool lies_on_another_page(const Frame& frame);

    Frame enter(const Element& element, const Frame& parent);
    /// The frame of a definition, such as a clip path, that `user` refers to. It inherits from where it is written.
    Frame enter_definition(const Element& definition, const Frame& user, const Space& space);
    /// How a `use` has moved an element from where it is written, in the level's metres.
    Transform carried(const Frame& frame);

    /// Visits what is drawn within a frame: children, the choice of a switch, or the target of a use.
    void for_each_child(const Frame& frame, const std::function<void(const Frame&)>& visit);

    /// The element that "#id" or "file.svg#id" names, or null.
    const Element* follow(std::string_view reference, const Element& from);
    /// Warns that a reference leads nowhere. `outcome` says what is done instead.
    void warn_dangling(std::string_view reference, const Frame& frame, std::string_view outcome);

    Metrics metrics(const Frame& frame) const;
    /// An attribute in user units; nothing if it is missing, "auto" or invalid.
    std::optional<double> length(const Frame& frame, std::string_view attribute, Axis axis);
    /// The outline of a shape in its own space.
    Path outline(const Frame& shape, double arc_error);
    /// Of the latest outline.
    InnerKnots inner_knots() const { return path_.inner_knots(); }
    /// The box round all that a frame draws, strokes aside, in its own space.
    Box object_box(const Frame& frame);

private:
    struct Loaded {
        Loaded(const SourceFile& file, Import& reading);

        Document document;
        Cascade cascade;
    };

    Style style_of(const Element& element, const Style& parent);
    Style style_where_written(const Element* element);
    Transform own_transform(const Frame& frame);
    void open_viewport(Frame& frame);
    std::optional<Box> view_box(const Element& element);
    void visit_target(const Frame& use, const std::function<void(const Frame&)>& visit);
    void add_to_box(const Frame& frame, Box& box);
    std::optional<Vec2> measure_page(const Frame& root, const std::optional<Box>& view);
    /// Lists Inkscape's pages, in pixels, and finds the one that --page names.
    void list_pages(const Element& root, const Transform& to_pixels);

    Import& import_;
    PathBuilder path_;
    std::map<const SourceFile*, Loaded> documents_;
    Vec2 page_size_;
    double root_font_size_ = default_font_size;
    Transform from_pixels_;
    std::vector<Box> pages_;
    std::optional<std::size_t> only_page_;
};

}  // namespace splinebake::formats::svg
