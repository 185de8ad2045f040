#include "formats/svg/path_builder.hpp"
#include "formats/text/scanner.hpp"

namespace splinebake::formats::svg {
namespace {

class PathDataReader {
public:
    PathDataReader(std::string_view data, PathBuilder& path) : scanner_(data), path_(path) {}

    /// `command` is what bare numbers mean at the start, or 0.
    std::string_view draw(char command, bool takes_letters) {
        for (scanner_.skip_space(); !scanner_.done();) {
            const std::string_view start = scanner_.rest();
            if (takes_letters && is_letter(scanner_.peek())) {
                command = scanner_.peek();
                scanner_.skip();
                scanner_.skip_space();
            } else if (to_lower(command) == 'z') {
                return start;
            }
            if ((previous_ == 0 && to_lower(command) != 'm') || !draw_segment(command)) return start;
            previous_ = to_lower(command);
            if (previous_ == 'm') command = command == 'm' ? 'l' : 'L';
        }
        return {};
    }

private:
    bool number(double& value) {
        if (!scanner_.take_number(value)) return false;
        scanner_.skip_separator();
        return true;
    }
    bool point(Vec2& value) {
        if (!number(value.x) || !number(value.y)) return false;
        value = value + base_;
        return true;
    }
    bool flag(bool& value) {
        value = scanner_.take('1');
        if (!value && !scanner_.take('0')) return false;
        scanner_.skip_separator();
        return true;
    }

    /// The mirror image of the last control point, if the last command was of the same family.
    Vec2 reflected(char full, char smooth) const {
        const Vec2 from = path_.position();
        return previous_ == full || previous_ == smooth ? from + (from - control_) : from;
    }

    bool draw_segment(char command) {
        const char kind = to_lower(command);
        base_ = kind == command ? path_.position() : Vec2{};
        switch (kind) {
            case 'c':
            case 's': return draw_cubic(kind == 's');
            case 'q':
            case 't': return draw_quadratic(kind == 't');
            case 'a': return draw_arc();
            case 'z': path_.close(); return true;
            default: return draw_straight(kind);
        }
    }

    bool draw_straight(char kind) {
        Vec2 to = path_.position();
        if (kind == 'h' || kind == 'v') {
            double& coordinate = kind == 'h' ? to.x : to.y;
            if (!number(coordinate)) return false;
            coordinate += kind == 'h' ? base_.x : base_.y;
        } else if ((kind != 'm' && kind != 'l') || !point(to)) {
            return false;
        }
        kind == 'm' ? path_.move_to(to) : path_.line_to(to);
        return true;
    }

    bool draw_cubic(bool smooth) {
        Vec2 first = reflected('c', 's');
        Vec2 to;
        if ((!smooth && !point(first)) || !point(control_) || !point(to)) return false;
        path_.curve_to(first, control_, to);
        return true;
    }

    bool draw_quadratic(bool smooth) {
        control_ = reflected('q', 't');
        Vec2 to;
        if ((!smooth && !point(control_)) || !point(to)) return false;
        const Vec2 from = path_.position();
        if (control_ == from || control_ == to) {
            path_.line_to(to);
        } else {
            path_.curve_to(lerp(from, control_, 2.0 / 3), lerp(to, control_, 2.0 / 3), to);
        }
        return true;
    }

    bool draw_arc() {
        Vec2 radii;
        double degrees = 0;
        bool large = false;
        bool sweep = false;
        Vec2 to;
        const bool complete =
            number(radii.x) && number(radii.y) && number(degrees) && flag(large) && flag(sweep) && point(to);
        if (complete) path_.arc_to(radii, degrees, large, sweep, to);
        return complete;
    }

    Scanner scanner_;
    PathBuilder& path_;
    Vec2 base_;
    Vec2 control_;
    char previous_ = 0;
};

}  // namespace

std::string_view draw_path_data(std::string_view data, PathBuilder& path) {
    return data == "none" ? std::string_view() : PathDataReader(data, path).draw(0, true);
}

std::string_view draw_points(std::string_view points, PathBuilder& path) {
    return PathDataReader(points, path).draw('M', false);
}

}  // namespace splinebake::formats::svg
