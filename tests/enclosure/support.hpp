#pragma once

#include <gtest/gtest.h>

#include "support/baking.hpp"

namespace splinebake::test {

using Codes = std::vector<std::string>;

/// A line 0.2 m wide with mitred corners; `shape` is path data in metres, with y up.
inline std::string line(const std::string& role, const std::string& shape, const std::string& more = "") {
    return "<path data-role='" + role + "' d='" + shape + "' " + more + "/>\n";
}

inline std::string spawn(const std::string& centre) {
    return "<circle data-role='spawn' r='0.25' transform='translate(" + centre + ")'/>";
}

inline BakedLevel checked(const std::string& lines, const BakeOptions& options = {}) {
    return bake(parse_level(svg_of("\n<g transform='scale(100 -100)' fill='none' stroke='#000' stroke-width='0.2'>" +
                                   lines + "</g>"),
                            "a.svg"),
                options);
}

inline Codes codes_of(const BakedLevel& baked) {
    Codes codes;
    for (const Diagnostic& diagnostic : baked.diagnostics) codes.push_back(diagnostic.code);
    return codes;
}

inline double area_of(const BakedLevel& baked) { return baked.play_area ? baked.play_area->area : -1; }

inline ::testing::AssertionResult has_only(const BakedLevel& baked, const std::string& code, Vec2 position,
                                           std::optional<double> size = std::nullopt, double reach = 0.02) {
    std::string all;
    for (const Diagnostic& each : baked.diagnostics) all += each.message.text() + " [" + each.code + "]\n";
    if (codes_of(baked) != Codes{code}) return ::testing::AssertionFailure() << all;
    const Diagnostic& only = baked.diagnostics[0];
    const bool is_right = length(only.position.value_or(Vec2{1e9}) - position) < reach &&
                          (!size || std::abs(only.size.value_or(-1) - *size) < 0.002);
    return is_right ? ::testing::AssertionSuccess() : ::testing::AssertionFailure() << all;
}

inline const std::string room = "M0 0 H10 V6 H0 Z";
inline const std::string gappy_room = "M5.03 0 H10 V6 H0 V0 H5";
inline constexpr double room_area = 9.8 * 5.8;

}  // namespace splinebake::test
