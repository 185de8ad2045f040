#include "formats/settings/lists.hpp"

#include "formats/limits.hpp"
#include "formats/text/scanner.hpp"

namespace splinebake::formats {
namespace {

bool is_list_mark(char c) { return is_space(c) || c == ',' || c == '[' || c == ']'; }

/// Whether every pair of brackets within the outer pair holds two numbers.
bool has_only_pairs(std::string_view text) {
    for (std::size_t open = text.find('[', 1); open != std::string_view::npos; open = text.find('[', open + 1)) {
        const auto numbers = parse_numbers(text.substr(open, text.find(']', open) - open), HUGE_VAL);
        if (!numbers || numbers->size() != 2) return false;
    }
    return true;
}

bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const auto touches = [](Vec2 point, Vec2 from, Vec2 to) {
        return length(nearest_on_segment(point, from, to) - point) < 1e-9;
    };
    return (cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0) ||
           touches(a, c, d) || touches(b, c, d) || touches(c, a, b) || touches(d, a, b);
}

std::string_view polygon_fault(const std::vector<Vec2>& points) {
    const std::size_t count = points.size();
    if (count < 3) return "has fewer than three points";
    const auto is_off_line = [&](Vec2 point) {
        return std::abs(cross(normalized(points[1] - points[0]), point - points[0])) > 1e-9;
    };
    if (std::none_of(points.begin(), points.end(), is_off_line)) return "has no area";
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t k = i + 2; k < count - (i == 0 ? 1 : 0); ++k) {
            if (segments_meet(points[i], points[i + 1], points[k], points[(k + 1) % count])) return "crosses itself";
        }
    }
    return {};
}

}  // namespace

std::optional<std::vector<double>> parse_numbers(std::string_view text, double largest) {
    std::vector<double> numbers;
    Scanner scanner(text);
    for (scanner.take_while(is_list_mark); !scanner.done(); scanner.take_while(is_list_mark)) {
        double number = 0;
        if (!scanner.take_number(number) || !(std::abs(number) <= largest)) return std::nullopt;
        numbers.push_back(number);
    }
    return numbers;
}

std::string numbers_text(const std::vector<double>& numbers) {
    std::string text;
    for (const double number : numbers) text.append(text.empty() ? "" : " ").append(number_text(number));
    return text;
}

std::string_view parse_section(std::string_view text, std::optional<Section>& into) {
    if (equals_any_case(text, "round")) {
        into.emplace();
        return {};
    }
    const auto numbers = parse_numbers(text, HUGE_VAL);
    if (!numbers) return "is no list of numbers";
    static_assert(max_section_points == 256 && max_section_reach == 1000);
    if (numbers->size() > 2 * (max_section_points + 1)) return "passes the limit of 256 points";
    if (numbers->size() % 2 != 0 || !has_only_pairs(text)) return "has a point that is not two numbers";
    Section section;
    for (std::size_t i = 0; i < numbers->size(); i += 2) {
        const Vec2 point{(*numbers)[i], (*numbers)[i + 1]};
        if (!(std::max(std::abs(point.x), std::abs(point.y)) <= max_section_reach)) return "passes the limit of 1000 m";
        if (section.points.empty() || point != section.points.back()) section.points.push_back(point);
    }
    if (section.points.size() > 1 && section.points.front() == section.points.back()) section.points.pop_back();
    if (section.points.size() > max_section_points) return "passes the limit of 256 points";
    const std::string_view fault = polygon_fault(section.points);
    if (fault.empty()) into = std::move(section);
    return fault;
}

std::string section_text(const Section& section) {
    std::string text;
    for (const Vec2 point : section.points)
        text.append(text.empty() ? "" : " ").append(number_text(point.x) + ',' + number_text(point.y));
    return text.empty() ? "round" : text;
}

}  // namespace splinebake::formats
