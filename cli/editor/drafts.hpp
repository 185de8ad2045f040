#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace splinebake::editor {

/// The unsaved work on one level, in the cache folder. Each tab has a draft of its own, whose content is its own
/// affair.
class Drafts {
public:
    struct Draft {
        std::string tab;
        std::string content;
    };

    /// `key` names the level among all on the computer.
    explicit Drafts(std::string key) : key_(std::move(key)) {}

    /// The newest first. What cannot be read is left out, since it must not keep the level from opening.
    std::vector<Draft> all() const;
    /// `tab` is hexadecimal digits, or empty. Empty content drops the draft. Throws InputError and FileError.
    void keep(std::string_view tab, std::string_view content) const;

private:
    std::string key_;
};

}  // namespace splinebake::editor
