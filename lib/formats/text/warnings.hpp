#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/place.hpp"

namespace splinebake::formats {

/// Gathers warnings, one for each topic: repeats are counted, so that a fault on every line stays one message.
class Warnings {
public:
    /// Calls `describe` for the message only if the topic is new.
    void add(std::string_view code, std::string_view topic, Place place, const std::function<Message()>& describe);
    /// For a message that is its own topic.
    void add(std::string_view code, Place place, const Message& message);

    std::vector<Diagnostic> take() { return std::move(warnings_); }

private:
    std::map<std::string, std::size_t, std::less<>> topics_;  ///< Each with the index of its warning.
    std::map<std::string, std::size_t, std::less<>> counts_by_code_;
    std::vector<Diagnostic> warnings_;
};

}  // namespace splinebake::formats
