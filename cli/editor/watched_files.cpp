#include "watched_files.hpp"

#include <fmt/format.h>

#include "batch/job.hpp"
#include "formats/text/decode.hpp"
#include "level_file.hpp"
#include "refusals.hpp"
#include "text/json_writer.hpp"
#include "text/paths.hpp"
#include "text/strings.hpp"

namespace splinebake::editor {
namespace {

std::size_t offset_of(const Location& location, std::string_view text) {
    std::size_t at = 0;
    for (int line = 1; line < location.line && at < text.size(); ++line) {
        at = std::min(text.find_first_of("\r\n", at), text.size() - 1);
        at += text.substr(at).starts_with("\r\n") ? 2 : 1;
    }
    for (int column = 1; column < location.column && at < text.size(); ++column)
        at += std::max<std::size_t>(1, character_size(text.substr(at)));
    return at;
}

std::string excerpt_at(const Location& location) {
    constexpr std::size_t reach = 400;
    std::string json = "null";
    if (location.line == 0) return json;
    batch::Outcome unreadable;
    record_failure(unreadable, [&] {
        const std::string text = formats::decode(read_bytes(path_from_utf8(location.file)), {&location.file});
        const std::size_t at = offset_of(location, text);
        const std::size_t start = at - std::min(at, reach);
        json = json_object_of([&](JsonWriter& out) {
            out.member("before", text.substr(start, at - start));
            out.member("after", text.substr(at, reach));
        });
    });
    return json;
}

}  // namespace

std::string WatchedFiles::stamp() const {
    std::string states;
    for (const std::filesystem::path& path : paths_) {
        std::error_code missing;
        const auto time = std::filesystem::last_write_time(path, missing).time_since_epoch().count();
        states += fmt::format("{} {} ", static_cast<std::int64_t>(time), std::filesystem::file_size(path, missing));
    }
    return hash_of(states);
}

Reply WatchedFiles::stamp_reply() const {
    return {json_object_of([&](JsonWriter& json) { json.member("stamp", stamp()); })};
}

Reply WatchedFiles::unless_broken(const std::function<Reply()>& read) {
    Reply reply;
    batch::Outcome outcome;
    record_failure(outcome, [&] { reply = read(); });
    if (outcome.diagnostics.empty()) return reply;
    const Diagnostic& fault = outcome.diagnostics[0];
    add(outcome.sought);
    paths_.insert(path_from_utf8(fault.location.file));
    return refusal_for(fault, excerpt_at(fault.location));
}

}  // namespace splinebake::editor
