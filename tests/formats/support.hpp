#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "load/levels.hpp"
#include "platform/files.hpp"
#include "resolve/resolve.hpp"

namespace splinebake::test {

using Words = std::vector<std::string>;

/// A page of 400 by 300 pixels.
inline std::string drawing(const std::string& body, const std::string& root_attributes = "") {
    return "<svg xmlns='http://www.w3.org/2000/svg' xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape' "
           "width='400' height='300' " +
           root_attributes + ">" + body + "</svg>";
}

inline Level svg(const std::string& body, const ReadOptions& options = {}) {
    return settled(parse_level(drawing(body), "a.svg", options));
}
inline Level json(const std::string& text, const ReadOptions& options = {}) {
    return settled(parse_level(text, "a.json", options));
}
inline ReadOptions with_rules(Words rules) { return {.rules = std::move(rules)}; }

/// A small square with further attributes.
inline std::string square(const std::string& attributes = "") {
    return "<rect width='10' height='10' " + attributes + "/>";
}

inline std::string repeated(const std::string& text, std::size_t count) {
    std::string result;
    while (count-- > 0) result += text;
    return result;
}

/// The error that reading gives; fails the test if there is none.
inline Diagnostic refusal(const std::string& text, const std::filesystem::path& path = "-",
                          const ReadOptions& options = {}) {
    try {
        settled(parse_level(text, path, options));
    } catch (const InputError& error) {
        return error.diagnostic();
    }
    ADD_FAILURE() << "not refused: " << text.substr(0, 200);
    return {};
}

inline testing::AssertionResult says(const Diagnostic& diagnostic, const std::string& code, const std::string& part) {
    if (diagnostic.code == code && diagnostic.message.text().find(part) != std::string::npos)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << diagnostic.message.text() << " [" << diagnostic.code << "]";
}

inline testing::AssertionResult is_near(Vec2 actual, Vec2 wanted) {
    if (length(actual - wanted) < 1e-6) return testing::AssertionSuccess();
    return testing::AssertionFailure() << actual.x << ", " << actual.y << " is not " << wanted.x << ", " << wanted.y;
}

inline Box box_of(const Level& level, std::size_t placed) {
    const Line& line = level.lines.at(level.placed.at(placed).line);
    return bounds(line.path, level.groups.placement(level.placed[placed].group) * line.transform);
}

/// Checks a box in the level against its corners on the page, in pixels.
inline testing::AssertionResult spans(const Box& box, Vec2 top_left, Vec2 bottom_right) {
    const auto first = is_near(Vec2{box.low.x, -box.high.y} * 100, top_left);
    return first ? is_near(Vec2{box.high.x, -box.low.y} * 100, bottom_right) : first;
}

inline Words roles_of(const Level& level) {
    Words roles;
    for (const Line& line : level.lines) roles.emplace_back(name_of(line.role));
    return roles;
}

/// A folder that lasts for one test.
class Folder {
public:
    Folder() { std::filesystem::remove_all(path_); }
    ~Folder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
    std::filesystem::path write(const std::string& name, const std::string& text) const {
        write_file(path_ / name, text);
        return path_ / name;
    }

private:
    std::filesystem::path path_ =
        std::filesystem::current_path() / "scratch" / testing::UnitTest::GetInstance()->current_test_info()->name();
};

}  // namespace splinebake::test
