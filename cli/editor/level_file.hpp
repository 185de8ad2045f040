#pragma once

#include "load/levels.hpp"

namespace splinebake::editor {

/// Stands for some bytes, as a revision or a key.
std::string hash_of(std::string_view bytes);

/// The JSON level being edited, which may start as an import of an SVG.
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
    /// The SVG that was named, or else the one that the level was imported from, if there is one.
    const std::filesystem::path& drawing() const { return drawing_; }
    bool starts_from_drawing() const { return drawing_ == input_; }
    /// How the JSON is read. Rules that were given with a drawing belong to its import, which holds their effect.
    const ReadOptions& options() const { return options_; }

    /// The JSON, or an empty level if there is none. Throws InputError if the level cannot be read.
    Contents load() const;
    /// The drawing as JSON. Throws InputError.
    Contents import_drawing() const;
    /// Reads text as if it were in the file. Throws InputError.
    Level parse(std::string text, formats::json::Observer* observer = nullptr) const;
    /// Returns the new revision. Throws InputError for a level that could not be opened again, and FileError.
    std::string save(const std::string& text) const;

    /// Stands for what the disk holds now.
    std::string revision() const;
    /// Likewise for the drawing.
    std::string drawing_revision() const;
    /// What an import would record of the drawing now.
    std::string source_hash() const;
    /// Whether the saved level is an import of the drawing, which has changed since.
    bool is_behind_drawing() const;
    bool is_read_only() const;
    /// Each names the level among all on the computer: by where it really is, and by the path that was given.
    std::vector<std::string> keys() const;

private:
    std::filesystem::path input_, path_, drawing_;
    ReadOptions import_options_, options_;
};

}  // namespace splinebake::editor
