#pragma once

#include <filesystem>
#include <set>
#include <span>

#include "server.hpp"

namespace splinebake::editor {

/// The files that a level was read from or looked for in. The page polls their stamp, so no thread has to watch them.
class WatchedFiles {
public:
    explicit WatchedFiles(std::set<std::filesystem::path> paths) : paths_(std::move(paths)) {}

    void add(std::span<const std::filesystem::path> paths) { paths_.insert(paths.begin(), paths.end()); }
    /// Changes whenever one of the files does.
    std::string stamp() const;
    Reply stamp_reply() const;

    /// If `read` fails, this watches what might mend it, and refuses with an excerpt of the file at fault. So `read`
    /// must take its level from the disk, and never from a request.
    Reply unless_broken(const std::function<Reply()>& read);

private:
    std::set<std::filesystem::path> paths_;
};

}  // namespace splinebake::editor
