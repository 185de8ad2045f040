#include "formats/text/spelling.hpp"

#include <cstdint>

#include "text/strings.hpp"

namespace splinebake::formats {
namespace {

constexpr std::size_t longest_word = 32;

std::string plain(std::string_view word) {
    std::string result = lowered(word.substr(0, longest_word));
    std::erase_if(result, [](char c) { return c == '-' || c == '_' || c == ' '; });
    return result;
}

/// Insertions, deletions, changes and swaps of neighbours that lead from one word to the other.
int edit_distance(std::string_view a, std::string_view b, int change_cost) {
    std::array<std::array<std::uint8_t, longest_word + 1>, longest_word + 1> cost;
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            int best = static_cast<int>(i + j);
            if (i > 0 && j > 0) {
                const int change = a[i - 1] == b[j - 1] ? 0 : change_cost;
                best = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = std::min(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = static_cast<std::uint8_t>(best);
        }
    }
    return cost[a.size()][b.size()];
}

}  // namespace

std::string_view find_slip(std::string_view typed, std::span<const std::string_view> words) {
    return find_slip(typed, words, 2);
}

std::string_view find_slip(std::string_view typed, std::span<const std::string_view> words, int most_edits) {
    const std::string attempt = plain(typed);
    for (const std::string_view word : words) {
        const std::string real = plain(word);
        const int slack = real.size() < 8 ? 1 : most_edits;
        if (attempt.size() > real.size() + slack || real.size() > attempt.size() + slack) continue;
        // One changed letter makes another word of a short one: "hole" is no slip for "role".
        if (edit_distance(attempt, real, real.size() <= 4 ? 2 : 1) <= slack) return word;
    }
    return {};
}

Remedy did_you_mean(std::string_view word) { return {"did you mean " + excerpt(word) + "?", {}, std::string(word)}; }

Remedy suggestion(std::string_view typed, std::span<const std::string_view> words, std::string_view otherwise) {
    const std::string attempt = plain(typed);
    std::string_view nearest;
    int least = static_cast<int>(attempt.size() + 1) / 2 + 1;
    for (const std::string_view word : words) {
        const std::string real = plain(word);
        int distance = edit_distance(attempt, real, 1);
        if (attempt.size() >= 4 && contains(real, attempt)) distance = std::min(distance, 2);
        if (distance >= least || word == typed) continue;
        least = distance;
        nearest = word;
    }
    return nearest.empty() ? Remedy(std::string(otherwise)) : did_you_mean(nearest);
}

}  // namespace splinebake::formats
