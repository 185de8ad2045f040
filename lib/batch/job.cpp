#include "batch/job.hpp"

#include <chrono>
#include <list>
#include <utility>

#include "batch/provenance.hpp"
#include "batch/stamp.hpp"
#include "load/levels.hpp"
#include "platform/files.hpp"

namespace splinebake::batch {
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

/// To free a large level piece by piece takes a twentieth of its bake. Leak checkers still find a pointer to it.
void never_free(std::unique_ptr<Product> product) {
    [[maybe_unused]] static Product* volatile kept = nullptr;
    kept = product.release();
}
class JobRunner {
public:
    JobRunner(Outcome& outcome, const JobOptions& options)
        : outcome_(outcome), job_(outcome.job), options_(options), stamp_(job_, options) {}

    void run() {
        std::string bytes = read_bytes(job_.input);
        stamp_.note_input(bytes);
        if (!options_.force && stamp_.restore(outcome_)) {
            outcome_.timings.read = stopwatch_.lap();
            return;
        }
        const bool may_be_import = !is_standard_stream(job_.input) && may_have_provenance(bytes);
        Level level = parse_level(std::move(bytes), job_.input, options_.read);
        if (may_be_import) compare_with_drawing(job_.input, level);
        outcome_.sources = level.sources;
        outcome_.sought = level.sought;
        outcome_.missing = level.missing;
        stamp_.note_references(outcome_);
        for (const Output& output : job_.outputs) refuse_to_overwrite(level.sources, output.path);
        outcome_.timings.read = stopwatch_.lap();

        JobOptions options = options_;
        options.bake.shows_plan = std::ranges::any_of(
            job_.outputs, [](const Output& output) { return output.format->needs_play_area(output.suffix); });
        options.bake.wants_play_area = options.bake.wants_play_area || options.bake.shows_plan;
        auto owned = std::make_unique<Product>(std::move(level), options);
        Product& product = *owned;
        outcome_.diagnostics = product.baked().diagnostics;
        Summary& summary = outcome_.summary.emplace(summarise(product.baked()));
        if (!product.has_passed()) outcome_.status = Status::check_failed;
        outcome_.timings.bake = stopwatch_.lap();

        write_outputs(product);
        summary.written = product.written;
        if (product.has_passed()) stamp_.save(outcome_);
        outcome_.timings.write = stopwatch_.lap();
        if (options_.is_last_job) never_free(std::move(owned));
    }

private:
    /// No file replaces an older one until all are whole.
    void write_outputs(Product& product) {
        std::list<OutputFile> files;
        std::vector<std::pair<std::filesystem::path, std::string>> side_files;
        for (const Output& output : job_.outputs) {
            const OutputFormat& format = *output.format;
            if (format.shows_faults ? product.has_passed() && !options_.always_preview : !product.has_passed())
                continue;
            OutputFile& file = files.emplace_back(output.path);
            const auto write = [&](std::string_view bytes) {
                file.write(bytes);
                if (!format.shows_faults) stamp_.note_output(bytes);
            };
            const auto add_file = [&](const std::string& path, std::string bytes) {
                if (!is_replaceable(output.path))
                    throw FileError(output.path,
                                    Message{"this level's scene needs files beside it", "write it to a file"});
                side_files.emplace_back(output.path.parent_path() / path_from_utf8(path), std::move(bytes));
                refuse_to_overwrite(outcome_.sources, side_files.back().first);
            };
            format.write(product, {output.suffix, to_utf8(output.path.stem()), write, add_file});
            file.finish();
        }
        for (const auto& [path, bytes] : side_files) {
            write_file(path, bytes);
            stamp_.note_side_file(path, bytes);
        }
        for (OutputFile& file : files) file.commit();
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
        outcome.diagnostics.push_back({Severity::error, "io", error.message(), {to_utf8(error.path())}});
    } catch (const std::bad_alloc&) {
        outcome.diagnostics.push_back({Severity::error,
                                       "limit",
                                       {"there is not enough memory", "use a larger tolerance or split the level"},
                                       {to_utf8(outcome.job.input)}});
    }
    outcome.status = Status::failed;
}

std::filesystem::path Job::model() const {
    const auto is_model = [](const Output& output) { return output.format == &model_format(); };
    const auto model = std::find_if(outputs.begin(), outputs.end(), is_model);
    return model == outputs.end() ? std::filesystem::path() : model->path;
}

Outcome run(const Job& job, const JobOptions& options) {
    Outcome outcome{.job = job, .sources = {job.input}};
    record_failure(outcome, [&] { JobRunner(outcome, options).run(); });
    return outcome;
}

}  // namespace splinebake::batch
