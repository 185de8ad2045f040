#include "batch/job.hpp"

#include <fmt/format.h>

#include <chrono>
#include <utility>

#include "batch/stamp.hpp"
#include "formats/import/files.hpp"
#include "output/outline_file.hpp"
#include "output/preview.hpp"
#include "platform/files.hpp"

namespace splinebake {
namespace {

class Stopwatch {
public:
    /// Milliseconds since the last lap.
    double lap() {
        const auto previous = std::exchange(latest_, std::chrono::steady_clock::now());
        return std::chrono::duration<double, std::milli>(latest_ - previous).count();
    }

private:
    std::chrono::steady_clock::time_point latest_ = std::chrono::steady_clock::now();
};

class JobRunner {
public:
    JobRunner(Outcome& outcome, const JobOptions& options)
        : outcome_(outcome), job_(outcome.job), options_(options), stamp_(job_, options) {}

    void run() {
        std::string bytes = formats::read_bytes(job_.input);
        stamp_.note_input(bytes);
        if (!options_.force && stamp_.restore(outcome_)) {
            outcome_.timings.read = stopwatch_.lap();
            return;
        }
        Level level = parse_level(std::move(bytes), job_.input, options_.read);
        outcome_.sources = level.sources;
        outcome_.sought = level.sought;
        stamp_.note_references(outcome_);
        for (const auto* path : {&job_.output, &job_.outline, &job_.preview}) refuse_to_overwrite(level.sources, *path);
        outcome_.timings.read = stopwatch_.lap();

        BakeOptions bake_options = options_.bake;
        bake_options.plane = options_.gltf.plane;
        bake_options.wants_play_area = bake_options.wants_play_area || !job_.outline.empty();
        BakedLevel baked = bake(std::move(level), bake_options);
        check_budget(baked);
        outcome_.diagnostics = baked.diagnostics;
        Summary& summary = outcome_.summary.emplace(summarise(baked));
        outcome_.timings.bake = stopwatch_.lap();

        const auto fails = [&](const Diagnostic& each) { return options_.strict || each.severity == Severity::error; };
        if (std::any_of(baked.diagnostics.begin(), baked.diagnostics.end(), fails))
            outcome_.status = Status::check_failed;
        if (!job_.preview.empty() && (options_.always_preview || outcome_.status != Status::done))
            write_file(job_.preview, preview_svg(baked));
        if (outcome_.status == Status::done) write_outputs(baked, summary);
        outcome_.timings.write = stopwatch_.lap();
    }

private:
    void check_budget(BakedLevel& baked) const {
        if (options_.max_triangles == 0) return;
        const GltfCounts counts = count_triangles(baked, options_.gltf);
        const std::size_t total = counts.render_triangles + counts.collider_triangles;
        if (total <= options_.max_triangles) return;
        baked.diagnostics.push_back(
            {Severity::error,
             "max-triangles",
             fmt::format("the level has {} triangles ({} render, {} collider), over the budget of {} set by "
                         "--max-triangles; use a larger --tolerance or --collider-tolerance",
                         total, counts.render_triangles, counts.collider_triangles, options_.max_triangles),
             {baked.level.file}});
    }

    /// Neither file replaces an older one until both are whole.
    void write_outputs(const BakedLevel& baked, Summary& summary) {
        std::optional<OutputFile> model;
        std::optional<OutputFile> outline;
        if (!job_.outline.empty() && baked.play_area) {
            const std::string text = outline_file(baked, make_outline(*baked.play_area));
            outline.emplace(job_.outline).write(text);
            outline->finish();
            stamp_.note_output(text);
        }
        if (!job_.output.empty()) {
            GltfOptions gltf = options_.gltf;
            gltf.threads = options_.bake.threads;
            gltf.binary = lower_case_suffix(job_.output) != ".gltf";
            OutputFile& file = model.emplace(job_.output);
            summary.written = write_gltf(baked, gltf, [&](std::string_view bytes) {
                file.write(bytes);
                stamp_.note_output(bytes);
            });
            file.commit();
        }
        if (outline) outline->commit();
        stamp_.save(outcome_);
    }

    Outcome& outcome_;
    const Job& job_;
    const JobOptions& options_;
    Stamp stamp_;
    Stopwatch stopwatch_;
};

}  // namespace

void record_failure(Outcome& outcome, const std::function<void()>& work) {
    try {
        work();
        return;
    } catch (const InputError& error) {
        outcome.diagnostics.push_back(error.diagnostic());
        outcome.sought.insert(outcome.sought.end(), error.sought.begin(), error.sought.end());
    } catch (const FileError& error) {
        outcome.diagnostics.push_back({Severity::error, "io", error.what(), {to_utf8(error.path())}});
    } catch (const std::bad_alloc&) {
        outcome.diagnostics.push_back({Severity::error,
                                       "limit",
                                       "there is not enough memory; use a larger tolerance or split the level",
                                       {to_utf8(outcome.job.input)}});
    }
    outcome.status = Status::failed;
}

void refuse_to_overwrite(std::span<const std::filesystem::path> sources, const std::filesystem::path& output) {
    for (const std::filesystem::path& source : sources) {
        if (!output.empty() && is_same_file(source, output))
            throw FileError(output, "the output would overwrite an input; choose another name");
    }
}

Outcome run_job(const Job& job, const JobOptions& options) {
    Outcome outcome{.job = job, .sources = {job.input}};
    record_failure(outcome, [&] { JobRunner(outcome, options).run(); });
    return outcome;
}

}  // namespace splinebake
