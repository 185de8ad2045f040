#pragma once

#include "enclosure/footprints.hpp"
#include "plan/plan.hpp"
#include "text/strings.hpp"

namespace splinebake {

/// Collects the diagnostics of the checks, and words their places and sizes alike.
class Findings {
public:
    /// What a diagnostic is about.
    struct Subject {
        std::string name;
        const Location* location;
        const std::vector<std::string>* allow;
        const Group* instance = nullptr;

        Subject(const Wall& wall)
            : name(wall.name()), location(&wall.item->location), allow(&wall.item->allow), instance(wall.instance) {}
        Subject(const Marker& marker) : name(marker.name), location(&marker.location), allow(&marker.allow) {}

        /// For a fault in where it is put, which for a prefab's line is a matter of the instance.
        Subject as_placed() const;
    };

    explicit Findings(const Plan& plan) : plan_(plan) {}

    /// "(5.15, 0)", with the drawing's own coordinates too if the level is one.
    std::string place(Vec2 metres) const;
    /// `between "north" and "east"`, or `in "rim"`.
    static std::string between(const Wall& one, const Wall& other);

    /// Adds a diagnostic at the first subject's place in the source, unless any subject allows its code.
    /// A fault between different instances is laid to them, and not to their prefabs.
    void add(Severity severity, const char* code, Message message, Vec2 position, std::optional<double> size,
             std::initializer_list<Subject> subjects);
    std::vector<Diagnostic> take() { return std::move(diagnostics_); }

private:
    const Plan& plan_;
    std::vector<Diagnostic> diagnostics_;
};

}  // namespace splinebake
