// Jobs with a member for each output, and readers that go to the disk by themselves.
#include "batch/batch.hpp"
#include "batch/depfile.hpp"
#include "batch/inputs.hpp"
#include "batch/stamp.hpp"
#include "formats/import/import.hpp"
#include "platform/environment.hpp"
#include "query/load.hpp"

namespace splinebake {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::pair<const char*, fs::path Job::*>, 3> output_members{
    {{"outline", &Job::outline}, {"output", &Job::output}, {"preview", &Job::preview}}};

batch::Job upgraded(const Job& job) {
    batch::Job result{job.input};
    for (const auto& [name, member] : output_members) {
        if (!(job.*member).empty()) result.outputs.push_back({find_output(name), job.*member});
    }
    return result;
}

Job as_released(const batch::Job& job) {
    Job result{job.input};
    for (const batch::Output& output : job.outputs) {
        for (const auto& [name, member] : output_members) {
            if (output.format->name == name) result.*member = output.path;
        }
    }
    return result;
}

batch::Outcome upgraded(const Outcome& from) {
    return {upgraded(from.job), from.status,  from.was_up_to_date, from.diagnostics,
            from.summary,       from.sources, from.sought,         from.timings};
}

Outcome as_released(const batch::Outcome& from) {
    return {as_released(from.job), from.status,  from.was_up_to_date, from.diagnostics,
            from.summary,          from.sources, from.sought,         from.timings};
}

template <class Item>
auto upgraded(std::span<const Item> items) {
    std::vector<decltype(upgraded(items[0]))> result;
    for (const Item& item : items) result.push_back(upgraded(item));
    return result;
}

template <class Item>
auto as_released(const std::vector<Item>& items) {
    std::vector<decltype(as_released(items[0]))> result;
    result.reserve(items.size());
    for (const Item& item : items) result.push_back(as_released(item));
    return result;
}

Loops as_loops(const std::vector<runtime::Loop>& loops) {
    Loops result(loops.size());
    for (std::size_t loop = 0; loop < loops.size(); ++loop) {
        for (const runtime::Point point : loops[loop]) result[loop].push_back({point.x, point.y});
    }
    return result;
}

}  // namespace

void record_failure(Outcome& outcome, const std::function<void()>& work) {
    batch::Outcome failure{upgraded(outcome.job)};
    batch::record_failure(failure, work);
    outcome.diagnostics.insert(outcome.diagnostics.end(), failure.diagnostics.begin(), failure.diagnostics.end());
    outcome.sought.insert(outcome.sought.end(), failure.sought.begin(), failure.sought.end());
    outcome.status = std::max(outcome.status, failure.status);
}

Outcome run_job(const Job& job, const JobOptions& options) { return as_released(batch::run(upgraded(job), options)); }

std::vector<Outcome> run_jobs(std::span<const Job> jobs, JobOptions options, unsigned threads,
                              const std::function<void(const Outcome&)>& report) {
    return as_released(batch::run_all(upgraded(jobs), std::move(options), threads,
                                      [&](const batch::Outcome& outcome) { report(as_released(outcome)); }));
}

std::string depfile_text(std::span<const Outcome> outcomes, std::span<const fs::path> shared) {
    return batch::depfile_text(upgraded(outcomes), shared);
}

std::vector<Job> plan_jobs(std::span<const fs::path> inputs, const Destinations& destinations) {
    batch::Destinations places;
    if (destinations.bakes) places[&model_format()] = destinations.output;
    if (!destinations.outline.empty()) places[find_output("outline")] = destinations.outline;
    if (!destinations.preview_folder.empty()) places[find_output("preview")] = destinations.preview_folder;
    return as_released(batch::plan_jobs(inputs, places));
}

Stamp::Stamp(const Job& job, const JobOptions& options) : job_(upgraded(job)), stamp_(job_, options) {}

bool Stamp::restore(Outcome& outcome) const {
    batch::Outcome restored;
    if (!stamp_.restore(restored)) return false;
    outcome = as_released(restored);
    return true;
}

void Stamp::note_references(const Outcome& outcome) { stamp_.note_references(upgraded(outcome)); }

void Stamp::save(const Outcome& outcome) const { stamp_.save(upgraded(outcome)); }

Outline load_outline(const fs::path& path, const ReadOptions& read, BakeOptions options,
                     std::vector<Diagnostic>& warnings) {
    const runtime::WorldData world = load_world(path, read, std::move(options), warnings);
    return {as_loops(world.walls), as_loops(world.play_area)};
}

runtime::World make_world(const Outline& outline) { return runtime::World(world_data(outline)); }

formats::Files::Files(const std::vector<fs::path>& include_folders, Budget& budget, Warnings& warnings)
    : Files(include_folders, budget, warnings, disk_files()) {}

formats::Import::Import(const ReadOptions& read_options) : Import(read_options, disk_files()) {}

std::string program_identity() {
    std::error_code unknown;
    const auto time = fs::last_write_time("/proc/self/exe", unknown);
    return unknown ? "" : std::to_string(static_cast<long long>(time.time_since_epoch().count()));
}

}  // namespace splinebake
