#include "formats/settings/slips.hpp"

#include <fmt/format.h>

#include <set>

#include "formats/text/spelling.hpp"
#include "level/codes.hpp"
#include "text/strings.hpp"

namespace splinebake::formats {
namespace {

constexpr auto code_names = [] {
    std::array<std::string_view, allowable_codes.size()> names;
    std::transform(allowable_codes.begin(), allowable_codes.end(), names.begin(),
                   [](const CodeInfo& info) { return info.code; });
    return names;
}();

std::string_view meant_physics_key(std::string_view key) {
    constexpr std::array<std::string_view, 2> keys{"friction", "restitution"};
    constexpr std::array<std::string_view, 2> other_words{"fiction", "fraction"};
    // Two letters lead from "friction" to many words, such as "faction".
    const std::string_view meant = find_keyword<int>(key, other_words) ? "" : find_slip(key, keys, 1);
    return meant == key ? std::string_view() : meant;
}

}  // namespace

void warn_of_unknown_codes(const Overrides& settings, std::string_view source, Place place, Warnings& warnings) {
    for (const std::string& code : settings.allow) {
        if (std::find(code_names.begin(), code_names.end(), code) != code_names.end()) continue;
        warnings.add("unknown-key", "allow " + code, place, [&] {
            return Message{fmt::format("in {}, {} is no code that can be allowed", source, excerpt(code)),
                           suggestion(code, code_names, "a message ends with its code")};
        });
    }
}

std::string_view meant_drawing_key(std::string_view key) {
    constexpr std::array<std::string_view, 6> keys{"fillColor",   "fillRule",   "fillOnTop",
                                                   "strokeWidth", "dashOffset", "subpaths"};
    return find_slip(key, keys, 1);
}

void warn_of_physics_slips(const Level& level, Warnings& warnings) {
    std::set<std::string_view> seen;
    for (const Line& line : level.lines) {
        for (const auto& [key, value] : line.settings.properties) {
            const std::string_view meant = seen.insert(key).second ? meant_physics_key(key) : "";
            if (meant.empty()) continue;
            warnings.add(
                "unknown-key", {&line.location.file, line.location.line, line.location.column},
                {fmt::format("the property {} of {} gives no physics material", excerpt(key), excerpt(line.name)),
                 did_you_mean(meant)});
        }
    }
}

}  // namespace splinebake::formats
