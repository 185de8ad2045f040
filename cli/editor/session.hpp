#pragma once

#include <filesystem>
#include <memory>

#include "pipeline/options.hpp"
#include "server.hpp"

namespace splinebake::editor {

/// The work on the one level that was given on the command line.
class Session {
public:
    virtual ~Session() = default;

    /// Throws InputError if the level is broken.
    virtual void try_reading() const = 0;
    /// What the page can ask for, while the session lasts.
    virtual Actions actions() = 0;
};

/// Both throw InputError and FileError if the file is of the wrong kind, or cannot be opened.
std::unique_ptr<Session> start_editing(const std::filesystem::path& input, const JobOptions& options);
/// Only looks: it has no action that writes.
std::unique_ptr<Session> start_following(const std::filesystem::path& input, const JobOptions& options);

}  // namespace splinebake::editor
