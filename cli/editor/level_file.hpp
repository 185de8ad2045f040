#pragma once

#include "formats/read.hpp"

namespace splinebake::editor {

/// The JSON level being edited, which may start as an import of an SVG, and its unsaved draft.
class LevelFile {
public:
    struct Contents {
        std::string text;
        std::string revision;
        std::vector<Diagnostic> warnings;  ///< What an import left out.
    };

    LevelFile(const std::filesystem::path& input, ReadOptions options);

    /// Where the level is saved: never the drawing.
    const std::filesystem::path& path() const { return path_; }
    /// Empty unless the level is an import that has not been saved.
    const std::filesystem::path& drawing() const { return drawing_; }

    /// Throws InputError if the level cannot be read.
    Contents load() const;
    /// Reads text as if it were in the file. Throws InputError.
    Level parse(std::string text) const;
    /// Stands for what the disk holds now.
    std::string revision() const;
    /// Likewise for the drawing.
    std::string drawing_revision() const;
    /// Returns the new revision. Throws InputError for a level that could not be opened again, and FileError.
    std::string save(const std::string& text);

    /// Names the level among all on the computer.
    std::string key() const;
    /// Whatever the page last left here, or nothing.
    std::string draft() const;
    /// Throws FileError.
    void keep_draft(std::string_view draft) const;

private:
    std::filesystem::path draft_path() const;

    std::filesystem::path input_, path_, drawing_;
    ReadOptions options_;
};

}  // namespace splinebake::editor
