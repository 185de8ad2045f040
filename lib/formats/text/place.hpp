#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "level/diagnostic.hpp"

namespace splinebake::formats {

/// A Location that is cheap to copy, since it only points to the file's name.
struct Place {
    const std::string* file = nullptr;
    int line = 0;
    int column = 0;

    const std::string* path = nullptr;

    Location location() const { return {file != nullptr ? *file : "", line, column, path != nullptr ? *path : ""}; }
    [[noreturn]] void fail(std::string_view code, const Message& message) const;
};

inline Place place_of(const Location& location) {
    return {&location.file, location.line, location.column, &location.path};
}

/// Turns byte offsets into lines and columns, counting characters. LF, CRLF and a lone CR each end a line.
class PlaceFinder {
public:
    PlaceFinder(std::string_view text, const std::string* file) : text_(text), place_{file, 1, 1} {}

    /// Fastest when offsets rise, and never scans the same text at length twice.
    Place at(std::size_t offset);

private:
    void advance(std::size_t offset);

    std::string_view text_;
    std::size_t offset_ = 0;
    Place place_;
    std::vector<Place> milestones_;
};

}  // namespace splinebake::formats
