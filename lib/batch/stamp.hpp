#pragma once

#include <memory>

#include "batch/job.hpp"

namespace splinebake::batch {

/// The record, in the user's cache folder, of what an output was made from and what it holds. It is only ever a
/// shortcut: if it is missing, damaged or cannot be written, the level is baked.
class Stamp {
public:
    Stamp(const Job& job, const JobOptions& options);
    Stamp(const Stamp&) = delete;
    Stamp& operator=(const Stamp&) = delete;
    ~Stamp();

    void note_input(std::string_view bytes);
    /// If the outputs are as this input and these options made them, touches them, fills in the outcome as it was
    /// then, and returns true.
    bool restore(Outcome& outcome) const;

    void note_references(const Outcome& outcome);
    /// Takes the bytes of each output in the job's order.
    void note_output(std::string_view bytes);
    /// Those come after all outputs.
    void note_side_file(const std::filesystem::path& path, std::string_view bytes);
    void save(const Outcome& outcome) const;

private:
    class Hasher;

    std::string hash_of_outputs(const std::vector<std::filesystem::path>& side_files) const;

    const Job& job_;
    const JobOptions& options_;
    std::vector<std::filesystem::path> paths_;  ///< Of the outputs of a level that passes.
    std::filesystem::path path_;                ///< Empty if the job cannot be skipped.
    std::vector<std::filesystem::path> side_files_;
    std::string input_hash_, references_hash_;
    std::unique_ptr<Hasher> outputs_;
};

}  // namespace splinebake::batch
