#include "output/report.hpp"

#include <fmt/format.h>

#include <map>

#include "level/codes.hpp"
#include "output/figures.hpp"
#include "text/escape.hpp"
#include "text/json_writer.hpp"

namespace splinebake {
namespace {

const char* name_of(Severity severity) {
    return std::array{"warning", "error", "note"}[static_cast<std::size_t>(severity)];
}

template <class Needs>
std::string percent_encoded(std::string_view text, Needs needs_encoding) {
    std::string result;
    for (const char c : text)
        result += needs_encoding(c) ? fmt::format("%{:02X}", static_cast<unsigned char>(c)) : std::string(1, c);
    return result;
}

std::string uri_of(std::string_view path) {
    const bool has_drive = path.size() > 2 && path.substr(1, 2) == ":/";
    const std::string start = has_drive               ? fmt::format("file:///{}", path.substr(0, 2))
                              : path.starts_with('/') ? "file://"
                                                      : "";
    if (has_drive || path.starts_with("./")) path.remove_prefix(2);
    return start + percent_encoded(path, [](char c) {
               const bool is_alphanumeric = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
               return !is_alphanumeric && c != '-' && c != '.' && c != '_' && c != '~' && c != '/';
           });
}

/// An object with one member, which is a text.
void write_text(const char* key, std::string_view text, JsonWriter& json) {
    json.key(key).object([&] { json.member("text", text); });
}

/// In SARIF, {0} stands for an argument and [text](target) is a link.
std::string sarif_text(std::string_view message) {
    std::string text;
    for (const char c : message) {
        if (c == '(' && text.ends_with(']')) text += ' ';
        text.append(c == '{' || c == '}' ? 2 : 1, c);
    }
    return text;
}

void write_sarif_result(const Diagnostic& diagnostic, const std::string& level_path, JsonWriter& json) {
    const Location& location = diagnostic.location;
    const auto write_place = [&] {
        json.key("artifactLocation").object([&] {
            json.member("uri", uri_of(location.file.empty() ? level_path : location.file));
        });
        json.key("region").object([&] {
            json.member("startLine", std::max(location.line, 1));
            json.member("startColumn", std::max(location.column, 1));
        });
    };
    json.object([&] {
        json.member("ruleId", diagnostic.code);
        json.member("level", name_of(diagnostic.severity));
        write_text("message", sarif_text(diagnostic.message.text()), json);
        json.key("locations").array([&] { json.object([&] { json.key("physicalLocation").object(write_place); }); });
    });
}

void write_sarif_driver(std::span<const FileReport> files, JsonWriter& json) {
    std::map<std::string, std::string_view> rules;
    for (const CodeInfo& info : allowable_codes) rules.emplace(info.code, info.meaning);
    for (const FileReport& file : files) {
        for (const Diagnostic& diagnostic : file.diagnostics)
            rules.try_emplace(diagnostic.code, "The level cannot be read or baked");
    }
    const auto write_rule = [&](const auto& rule) {
        json.object([&] {
            json.member("id", rule.first);
            write_text("shortDescription", rule.second, json);
            write_text("fullDescription", fmt::format("{}.", rule.second), json);
            write_text("help", fmt::format("{}. Each message says where, and what to do.", rule.second), json);
        });
    };
    json.member("name", "splinebake");
    json.member("version", SPLINEBAKE_VERSION);
    json.key("rules").array_of(rules, write_rule, JsonWriter::column);
}

}  // namespace

std::string diagnostic_line(const Diagnostic& diagnostic, bool colour) {
    const Location& location = diagnostic.location;
    std::string place = location.file.empty() ? "splinebake" : printable(location.file);
    if (location.line > 0) place += fmt::format(":{}", location.line);
    if (location.line > 0 && location.column > 0) place += fmt::format(":{}", location.column);
    const char* tint = std::array{"\x1b[33m", "\x1b[31m", "\x1b[36m"}[static_cast<std::size_t>(diagnostic.severity)];
    std::string head = fmt::format("{}: {}{}:", place, colour ? tint : "", name_of(diagnostic.severity));

    if (colour) head = "\x1b[1m" + head + "\x1b[0m";
    return fmt::format("{} {} [{}]", head, printable(diagnostic.message.text()), diagnostic.code);
}

std::string github_annotation(const Diagnostic& diagnostic) {
    const auto ends_message = [](char c) { return c == '%' || c == '\r' || c == '\n'; };
    const auto ends_property = [&](char c) { return ends_message(c) || c == ':' || c == ','; };
    const Location& location = diagnostic.location;
    const std::string_view file = std::string_view(location.file).substr(location.file.starts_with("./") ? 2 : 0);
    std::string properties = file.empty() ? "" : "file=" + percent_encoded(file, ends_property) + ",";
    if (location.line > 0) properties += fmt::format("line={},", location.line);
    if (location.column > 0) properties += fmt::format("col={},", location.column);
    return fmt::format("::{} {}title={}::{}",
                       diagnostic.severity == Severity::note ? "notice" : name_of(diagnostic.severity), properties,
                       diagnostic.code, percent_encoded(diagnostic.message.text(), ends_message));
}

void write_diagnostics(std::span<const Diagnostic> diagnostics, JsonWriter& json) {
    json.array_of(
        diagnostics, [&](const Diagnostic& diagnostic) { json.raw(diagnostic_json(diagnostic)); }, JsonWriter::column);
}

std::string diagnostic_json(const Diagnostic& diagnostic) {
    return json_object_of([&](JsonWriter& json) {
        const Location& location = diagnostic.location;
        json.member("code", diagnostic.code);
        json.member("severity", name_of(diagnostic.severity));
        json.member("message", diagnostic.message.text());
        json.member("cause", diagnostic.message.cause);
        json.key("remedies").array_of(diagnostic.message.remedies, [&](const Remedy& remedy) {
            json.object([&] {
                json.member("text", remedy.text);
                if (!remedy.flag.empty()) json.member("flag", remedy.flag);
                if (!remedy.value.empty()) json.member("value", remedy.value);
            });
        });
        json.member("file", location.file);
        if (location.line > 0) json.member("line", location.line);
        if (location.column > 0) json.member("column", location.column);
        if (!location.path.empty()) json.member("path", location.path);
        if (diagnostic.position) json.member("position", to_micrometres(*diagnostic.position));
        if (diagnostic.size) json.member("size", to_micrometres(*diagnostic.size));
        if (diagnostic.culprits.empty()) return;
        json.key("lines").array_of(diagnostic.culprits, [&](const Culprit& culprit) {
            json.object([&] {
                json.member("name", culprit.name);
                json.member("file", culprit.location.file);
                json.member("line", culprit.location.line);
                if (!culprit.location.path.empty()) json.member("path", culprit.location.path);
            });
        });
    });
}

std::string json_report(std::span<const FileReport> files) {
    return json_object_of([&](JsonWriter& json) {
               const auto write_file = [&](const FileReport& file) {
                   json.object([&] {
                       json.member("path", file.path);
                       json.raw(std::string_view(file.figures).substr(0, file.figures.find_last_not_of(',') + 1));
                       write_diagnostics(file.diagnostics, json.key("diagnostics"));
                   });
               };
               json.member("format", "splinebake-report");
               json.member("version", 1);
               json.key("files").array_of(files, write_file, JsonWriter::column);
           }) +
           '\n';
}

std::string sarif_report(std::span<const FileReport> files) {
    return json_object_of([&](JsonWriter& json) {
               const auto write_results = [&] {
                   for (const FileReport& file : files) {
                       for (const Diagnostic& diagnostic : file.diagnostics)
                           write_sarif_result(diagnostic, file.path, json);
                   }
               };
               json.member("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
               json.member("version", "2.1.0");
               json.key("runs").array([&] {
                   json.object([&] {
                       json.member("columnKind", "unicodeCodePoints");
                       json.key("tool").object(
                           [&] { json.key("driver").object([&] { write_sarif_driver(files, json); }); });
                       json.key("results").array(write_results, JsonWriter::column);
                   });
               });
           }) +
           '\n';
}

}  // namespace splinebake
