#include "output/report.hpp"

#include <map>

#include "level/codes.hpp"
#include "output/json_text.hpp"

namespace splinebake {
namespace {

const char* name_of(Severity severity) { return severity == Severity::error ? "error" : "warning"; }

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

std::string culprit_json(const Culprit& culprit) {
    return fmt::format(R"({{"name":{},"file":{},"line":{}}})", json_string(culprit.name),
                       json_string(culprit.location.file), culprit.location.line);
}

/// In SARIF, {0} stands for an argument and [text](target) is a link.
std::string sarif_text(std::string_view message) {
    std::string text;
    for (const char c : message) {
        if (c == '(' && text.ends_with(']')) text += ' ';
        text.append(c == '{' || c == '}' ? 2 : 1, c);
    }
    return json_string(text);
}

std::string sarif_result(const Diagnostic& diagnostic, const std::string& level_path) {
    const Location& location = diagnostic.location;
    return fmt::format(R"({{"ruleId":"{}","level":"{}","message":{{"text":{}}},"locations":[{{"physicalLocation":{{)"
                       R"("artifactLocation":{{"uri":"{}"}},"region":{{"startLine":{},"startColumn":{}}}}}}}]}})",
                       diagnostic.code, name_of(diagnostic.severity), sarif_text(diagnostic.message),
                       uri_of(location.file.empty() ? level_path : location.file), std::max(location.line, 1),
                       std::max(location.column, 1));
}

std::string sarif_rule(const std::pair<const std::string, std::string_view>& rule) {
    return fmt::format(R"({{"id":"{0}","shortDescription":{{"text":"{1}"}},"fullDescription":{{"text":"{1}."}},)"
                       R"("help":{{"text":"{1}. Each message says where, and what to do."}}}})",
                       rule.first, rule.second);
}

}  // namespace

std::string diagnostic_line(const Diagnostic& diagnostic, bool colour) {
    const Location& location = diagnostic.location;
    std::string place = location.file.empty() ? "splinebake" : printable(location.file);
    if (location.line > 0) place += fmt::format(":{}", location.line);
    if (location.line > 0 && location.column > 0) place += fmt::format(":{}", location.column);
    const bool is_error = diagnostic.severity == Severity::error;
    std::string head = fmt::format("{}: {}{}:", place,
                                   !colour    ? ""
                                   : is_error ? "\x1b[31m"
                                              : "\x1b[33m",
                                   name_of(diagnostic.severity));
    if (colour) head = "\x1b[1m" + head + "\x1b[0m";
    return fmt::format("{} {} [{}]", head, printable(diagnostic.message), diagnostic.code);
}

std::string github_annotation(const Diagnostic& diagnostic) {
    const auto ends_message = [](char c) { return c == '%' || c == '\r' || c == '\n'; };
    const auto ends_property = [&](char c) { return ends_message(c) || c == ':' || c == ','; };
    const Location& location = diagnostic.location;
    const std::string_view file = std::string_view(location.file).substr(location.file.starts_with("./") ? 2 : 0);
    std::string properties = file.empty() ? "" : "file=" + percent_encoded(file, ends_property) + ",";
    if (location.line > 0) properties += fmt::format("line={},", location.line);
    if (location.column > 0) properties += fmt::format("col={},", location.column);
    return fmt::format("::{} {}title={}::{}", name_of(diagnostic.severity), properties, diagnostic.code,
                       percent_encoded(diagnostic.message, ends_message));
}

std::string diagnostic_json(const Diagnostic& diagnostic) {
    const Location& location = diagnostic.location;
    std::string json =
        fmt::format(R"({{"code":"{}","severity":"{}","message":{},"file":{})", diagnostic.code,
                    name_of(diagnostic.severity), json_string(diagnostic.message), json_string(location.file));
    if (location.line > 0) json += fmt::format(R"(,"line":{})", location.line);
    if (location.column > 0) json += fmt::format(R"(,"column":{})", location.column);
    if (diagnostic.position) json += ",\"position\":" + json_point(to_micrometres(*diagnostic.position));
    if (diagnostic.size) json += fmt::format(R"(,"size":{})", to_micrometres(*diagnostic.size));
    if (!diagnostic.culprits.empty()) json += ",\"lines\":" + json_array(diagnostic.culprits, culprit_json);
    return json + '}';
}

std::string json_report(std::span<const FileReport> files) {
    const auto file_json = [](const FileReport& file) {
        return fmt::format(R"({{"path":{},{}"diagnostics":{}}})", json_string(file.path), file.figures,
                           json_array(file.diagnostics, diagnostic_json, "\n    "));
    };
    return fmt::format("{{\"format\":\"splinebake-report\",\"version\":1,\"files\":{}}}\n",
                       json_array(files, file_json, "\n  "));
}

std::string sarif_report(std::span<const FileReport> files) {
    std::map<std::string, std::string_view> rules;
    for (const CodeInfo& info : allowable_codes) rules.emplace(info.code, info.meaning);
    std::vector<std::string> results;
    for (const FileReport& file : files) {
        for (const Diagnostic& diagnostic : file.diagnostics) {
            rules.try_emplace(diagnostic.code, "The level cannot be read or baked");
            results.push_back(sarif_result(diagnostic, file.path));
        }
    }
    return fmt::format(
        R"({{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{{)"
        R"("columnKind":"unicodeCodePoints","tool":{{"driver":{{"name":"splinebake","version":"{}","rules":{}}}}},"results":{}}}]}}{})",
        SPLINEBAKE_VERSION, json_array(rules, sarif_rule, "\n  "), json_array(results, std::identity{}, "\n  "), '\n');
}

}  // namespace splinebake
