#pragma once

#include <span>

#include "level/diagnostic.hpp"
#include "text/json_writer.hpp"

namespace splinebake {

/// What a report says of one level.
struct FileReport {
    std::string path;
    std::span<const Diagnostic> diagnostics;
    std::string figures;  ///< Further members of its JSON object, with commas between them.
};

/// "file:line:column: error: message [code]", as compilers print and editors understand.
std::string diagnostic_line(const Diagnostic& diagnostic, bool colour = false);
/// A workflow command that GitHub shows beside the line of the source.
std::string github_annotation(const Diagnostic& diagnostic);
std::string diagnostic_json(const Diagnostic& diagnostic);
void write_diagnostics(std::span<const Diagnostic> diagnostics, JsonWriter& json);

std::string json_report(std::span<const FileReport> files);
/// SARIF 2.1.0, for code scanning.
std::string sarif_report(std::span<const FileReport> files);

}  // namespace splinebake
