#pragma once

#include "enclosure/loose_ends.hpp"
#include "enclosure/verdict.hpp"

// Leaks that lie at the loose ends of lines, as nearly all do.
namespace splinebake {

/// Pairs each loose end with the end or the wall that it seems to fall short of, and keeps the gaps of the rooms that
/// the verdict misses. In a level with no arena lines, it keeps the outermost gaps of all rooms.
std::vector<Gap> gaps_at_loose_ends(Judge& judge, const Faces& seal, const Verdict& verdict);

/// The gaps between the ends of loose tails, however wide: a last resort for lines that come nowhere near closing.
std::vector<Gap> gaps_across_tails(Judge& judge, const Faces& seal, const Verdict& verdict);

}  // namespace splinebake
