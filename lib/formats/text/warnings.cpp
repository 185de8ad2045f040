#include "formats/text/warnings.hpp"

#include <fmt/format.h>

namespace splinebake::formats {
namespace {

constexpr std::size_t max_warnings_a_code = 50;

}  // namespace

void Warnings::add(std::string_view code, std::string_view topic, Place place,
                   const std::function<Message()>& describe) {
    auto known = topics_.find(topic);
    if (known == topics_.end()) {
        // Past the cap, the code itself becomes the topic of all further warnings.
        const bool capped = ++counts_by_code_[std::string(code)] > max_warnings_a_code;
        bool is_new = false;
        std::tie(known, is_new) = topics_.try_emplace(std::string(capped ? code : topic), warnings_.size());
        if (is_new) {
            warnings_.push_back({Severity::warning, std::string(code), describe(), place.location()});
            return;
        }
    }
    ++warnings_[known->second].message.repeats;
}

void Warnings::add(std::string_view code, Place place, const Message& message) {
    add(code, message.text(), place, [&] { return message; });
}

}  // namespace splinebake::formats
