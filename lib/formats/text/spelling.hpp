#pragma once

#include <span>
#include <string>
#include <string_view>

namespace splinebake::formats {

/// The one of `words` that `typed` is surely a slip for, or nothing. Case, hyphens and underscores do not count.
std::string_view find_slip(std::string_view typed, std::span<const std::string_view> words);
/// The same, with no more than `most_edits` letters wrong.
std::string_view find_slip(std::string_view typed, std::span<const std::string_view> words, int most_edits);

/// For a word known to be wrong: `; did you mean "x"?` if one of `words` is at all like it, else `; ` and `otherwise`.
std::string suggestion(std::string_view typed, std::span<const std::string_view> words, std::string_view otherwise);

}  // namespace splinebake::formats
