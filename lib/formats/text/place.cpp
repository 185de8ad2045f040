#include "formats/text/place.hpp"

#include "text/strings.hpp"

namespace splinebake::formats {
namespace {

constexpr std::size_t milestone_bytes = 1024;

}  // namespace

void Place::fail(std::string_view code, const Message& message) const {
    throw InputError(location(), std::string(code), message);
}

Place PlaceFinder::at(std::size_t offset) {
    offset = std::min(offset, text_.size());
    const std::size_t milestone = offset / milestone_bytes;
    if (milestone < milestones_.size() && (offset < offset_ || offset_ < milestone * milestone_bytes)) {
        offset_ = milestone * milestone_bytes;
        place_ = milestones_[milestone];
    }
    while (milestones_.size() <= milestone) {
        advance(milestones_.size() * milestone_bytes);
        milestones_.push_back(place_);
    }
    advance(offset);
    return place_;
}

void PlaceFinder::advance(std::size_t offset) {
    std::string_view passed = text_.substr(offset_, offset - offset_);
    offset_ = offset;
    // The CR of a CRLF is left for its LF to count.
    if (passed.ends_with('\r') && text_.substr(offset).starts_with('\n')) passed.remove_suffix(1);
    const std::string_view marks = contains(passed, "\r") ? "\r\n" : "\n";
    const auto next_break = [&] { return marks.size() == 1 ? passed.find('\n') : passed.find_first_of(marks); };
    for (std::size_t end = next_break(); end != std::string_view::npos; end = next_break()) {
        passed.remove_prefix(end + (passed.substr(end).starts_with("\r\n") ? 2 : 1));
        ++place_.line;
        place_.column = 1;
    }
    int characters = 0;
    for (const char c : passed) characters += is_continuation(c) ? 0 : 1;
    place_.column += characters;
}

}  // namespace splinebake::formats
