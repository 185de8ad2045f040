#include "enclosure/findings.hpp"

#include <fmt/format.h>

namespace splinebake {

Findings::Subject Findings::Subject::as_placed() const {
    Subject placed = *this;
    if (instance != nullptr && instance->instance) placed.location = &*instance->instance;
    return placed;
}

std::string Findings::place(Vec2 metres) const {
    std::string text = fmt::format("({}, {})", short_number(metres.x, 3), short_number(metres.y, 3));
    if (!plan_.page) return text;
    const Vec2 drawn = plan_.page->from_drawing.inverse().point(metres);
    return fmt::format("{}, drawn at ({}, {})", text, short_number(drawn.x, 2), short_number(drawn.y, 2));
}

std::string Findings::between(const Wall& one, const Wall& other) {
    if (&one == &other) return fmt::format("in \"{}\"", one.name());
    return fmt::format(R"(between "{}" and "{}")", one.name(), other.name());
}

void Findings::add(Severity severity, const char* code, Message message, Vec2 position, std::optional<double> size,
                   std::initializer_list<Subject> subjects) {
    Diagnostic diagnostic{severity, code, std::move(message), {plan_.file}, position, size};
    const bool is_between_instances = std::any_of(subjects.begin(), subjects.end(), [&](const Subject& subject) {
        return subject.instance != subjects.begin()->instance;
    });
    const Location* latest = nullptr;
    for (const Subject& subject : subjects) {
        if (std::find(subject.allow->begin(), subject.allow->end(), code) != subject.allow->end()) return;
        const Location* location = is_between_instances ? subject.as_placed().location : subject.location;
        if (latest == nullptr && !location->file.empty()) diagnostic.location = *location;
        if (latest != location) diagnostic.culprits.push_back({subject.name, *location});
        latest = location;
    }
    diagnostics_.push_back(std::move(diagnostic));
}

}  // namespace splinebake
