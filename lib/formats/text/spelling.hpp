#pragma once

#include <span>
#include <string>
#include <string_view>

#include "text/message.hpp"

namespace splinebake::formats {

/// The one of `words` that `typed` is surely a slip for, or nothing. Case, hyphens and underscores do not count.
std::string_view find_slip(std::string_view typed, std::span<const std::string_view> words);
/// The same, with no more than `most_edits` letters wrong.
std::string_view find_slip(std::string_view typed, std::span<const std::string_view> words, int most_edits);

/// For a word known to be wrong: `did you mean "x"?` if one of `words` is at all like it, or else `otherwise`.
Remedy suggestion(std::string_view typed, std::span<const std::string_view> words, std::string_view otherwise);

Remedy did_you_mean(std::string_view word);

}  // namespace splinebake::formats
