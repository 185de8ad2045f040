#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "geometry/vec2.hpp"
#include "text/message.hpp"

namespace splinebake {

/// A place in a source file. Lines and columns count from 1; 0 means unknown.
struct Location {
    std::string file;
    int line = 0;
    int column = 0;
    std::string path;  ///< In a JSON file, such as "lines[2].depth".
};

/// A note never fails a level, not even under --strict.
enum class Severity { warning, error, note };

/// A line of the level that a diagnostic is about.
struct Culprit {
    std::string name;
    Location location;
};

struct Diagnostic {
    Severity severity = Severity::error;
    std::string code;  ///< A stable kebab-case name for scripts, such as "unsupported".
    Message message;
    Location location;
    std::optional<Vec2> position;  ///< Metres, in the level's x and y.
    std::optional<double> size;    ///< Metres or square metres, as the code defines.
    std::vector<Culprit> culprits;
};

/// Input that cannot be baked at all: malformed, nonsensical or past a limit.
class InputError : public Refusal {
public:
    InputError(Location location, std::string code, const Message& message)
        : Refusal(message), diagnostic_{Severity::error, std::move(code), message, std::move(location)} {}

    const Diagnostic& diagnostic() const { return diagnostic_; }

    /// Where other files had been looked for. A change to one of them may mend the fault.
    std::vector<std::filesystem::path> sought;

private:
    Diagnostic diagnostic_;
};

}  // namespace splinebake
