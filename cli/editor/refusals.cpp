#include "refusals.hpp"

#include "batch/job.hpp"
#include "output/report.hpp"

namespace splinebake::editor {

Reply refusal_for(const Diagnostic& fault, std::string_view excerpt) {
    return {json_object_of([&](JsonWriter& json) {
                json.member("error", diagnostic_line(fault));
                json.member("diagnostic", RawJson{diagnostic_json(fault)});
                json.member("excerpt", RawJson{excerpt});
            }),
            422};
}

Action guarded(Action action) {
    return [action = std::move(action)](const Request& request) {
        Reply reply;
        batch::Outcome outcome;
        record_failure(outcome, [&] { reply = action(request); });
        return outcome.diagnostics.empty() ? reply : refusal_for(outcome.diagnostics[0]);
    };
}

}  // namespace splinebake::editor
