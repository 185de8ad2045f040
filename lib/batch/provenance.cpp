#include "batch/provenance.hpp"

#include <fmt/format.h>

#include "batch/job.hpp"
#include "formats/json_parser/document.hpp"
#include "formats/text/decode.hpp"
#include "load/levels.hpp"
#include "platform/files.hpp"
#include "text/escape.hpp"
#include "text/json_writer.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

/// The baker ignores a key that starts with an underscore.
constexpr std::string_view hash_key = "_sourceHash";

bool is_drawing_below(const std::filesystem::path& relative) {
    const std::string suffix = lower_case_suffix(relative);
    return (suffix == ".svg" || suffix == ".svgz") && !relative.has_root_path() && *relative.begin() != "..";
}

}  // namespace

std::string drawing_hash(std::string_view bytes) {
    // FNV-1a.
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : bytes) {
        if (byte != '\r') hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    }
    return fmt::format("{:016x}", hash);
}

Provenance provenance_of(const std::filesystem::path& level) {
    Provenance found;
    batch::Outcome unreadable;
    record_failure(unreadable, [&] {
        const std::string name = to_utf8(level);
        const std::string text = formats::decode(read_bytes(level), {&name});
        formats::Budget budget;
        const formats::json::Document document(text, &name, budget);
        document.root().for_each_member([&](std::string_view key, formats::json::Value value) {
            if (value.type() != formats::json::Type::string) return;
            if (equals_any_case(key, hash_key)) found.hash = value.string();
            if (!equals_any_case(key, "source")) return;
            const std::filesystem::path relative = path_from_utf8(value.string()).lexically_normal();
            if (is_drawing_below(relative)) found.drawing = level.parent_path() / relative;
        });
    });
    return found;
}

bool may_have_provenance(std::string_view text) { return contains(text, hash_key); }

void compare_with_drawing(const std::filesystem::path& path, Level& level) {
    const Provenance recorded = provenance_of(path);
    std::error_code missing;
    if (recorded.hash.empty() || !std::filesystem::is_regular_file(recorded.drawing, missing)) return;
    level.sources.push_back(recorded.drawing);
    if (drawing_hash(read_bytes(recorded.drawing)) == recorded.hash) return;
    level.warnings.push_back(
        {Severity::warning,
         "changed-source",
         {fmt::format("{} has changed since this level was imported from it, and the change is not baked",
                      to_utf8(recorded.drawing.filename())),
          "open the level with splinebake edit, and choose which to keep"},
         {level.file}});
}

void record_provenance(const Provenance& provenance, std::string& json) {
    json.insert(json.find('{') + 1,
                fmt::format("\n  \"source\": {},\n  \"{}\": \"{}\",",
                            json_string(to_utf8(provenance.drawing.filename())), hash_key, provenance.hash));
}

}  // namespace splinebake
