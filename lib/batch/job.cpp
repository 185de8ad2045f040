#include "batch/job.hpp"

#include <chrono>
#include <utility>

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

bool fails(const std::vector<Diagnostic>& diagnostics, bool strict) {
    return std::any_of(diagnostics.begin(), diagnostics.end(),
                       [strict](const Diagnostic& each) { return strict || each.severity == Severity::error; });
}

}  // namespace

void record_failure(Outcome& outcome, const std::function<void()>& work) {
    try {
        work();
        return;
    } catch (const InputError& error) {
        outcome.diagnostics.push_back(error.diagnostic());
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

void refuse_to_overwrite(const Level& level, const std::filesystem::path& output) {
    for (const std::filesystem::path& source : level.sources) {
        if (is_same_file(source, output))
            throw FileError(output, "the output would overwrite an input; choose another name");
    }
}

Outcome run_job(const Job& job, const JobOptions& options) {
    Outcome outcome{job};
    record_failure(outcome, [&] {
        Stopwatch stopwatch;
        Level level = read_level(job.input, options.read);
        outcome.timings.read = stopwatch.lap();
        const BakedLevel baked = bake(std::move(level), options.bake);
        outcome.diagnostics = baked.diagnostics;
        outcome.summary = summarise(baked);
        outcome.timings.bake = stopwatch.lap();
        if (fails(outcome.diagnostics, options.strict)) {
            outcome.status = Status::check_failed;
            return;
        }
        refuse_to_overwrite(baked.level, job.output);
        OutputFile file(job.output);
        outcome.summary->written = write_gltf(baked, options.gltf, [&](std::string_view bytes) { file.write(bytes); });
        file.commit();
        outcome.timings.write = stopwatch.lap();
    });
    return outcome;
}

}  // namespace splinebake
