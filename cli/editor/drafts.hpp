#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace splinebake::editor {

/// The unsaved work on one level, in the cache folder. Each tab has a draft of its own, whose content is its own
/// affair. A tab keeps the time of that file fresh, so that any editor on the computer can tell that it is still open.
/// A tab is named by hexadecimal digits, or by nothing. Any other name throws InputError.
class Drafts {
public:
    struct Draft {
        std::string tab;
        std::filesystem::path path;
        std::chrono::milliseconds silence;  ///< Since its tab was last heard of.
    };

    /// Each key names the level among all on the computer. Drafts are found under all, and kept under the first.
    explicit Drafts(std::vector<std::string> keys) : keys_(std::move(keys)) {}

    /// The newest first.
    std::vector<Draft> all() const;
    /// Empty content drops the draft. Throws FileError.
    void keep(std::string_view tab, std::string_view content) const;
    /// Notes that a tab is open, or has closed. False if it has no draft.
    bool hear_from(std::string_view tab, bool is_open) const;

private:
    std::vector<std::string> keys_;
};

}  // namespace splinebake::editor
