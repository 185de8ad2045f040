#include "text/message.hpp"

#include <fmt/format.h>

namespace splinebake {

Remedy use_flag(const std::string& flag, const std::string& value) {
    return {"use " + flag + (value.empty() ? "" : " " + value), flag, value};
}

Message::Message(std::string fault, Remedy remedy, Remedy other) : cause(std::move(fault)) {
    for (Remedy* each : {&remedy, &other}) {
        if (!each->text.empty()) remedies.push_back(std::move(*each));
    }
}

std::string Message::text() const {
    std::string text = cause;
    for (const Remedy& remedy : remedies) text.append(&remedy == remedies.data() ? "; " : ", or ").append(remedy.text);
    return repeats == 0 ? text : fmt::format("{} ({} more like it)", text, repeats);
}

}  // namespace splinebake
