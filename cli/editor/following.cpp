#include <mutex>

#include "live_levels.hpp"
#include "load/levels.hpp"
#include "platform/files.hpp"
#include "reading.hpp"
#include "refusals.hpp"
#include "session.hpp"
#include "watched_files.hpp"

namespace splinebake::editor {
namespace {

/// Bakes the file itself and not an import of it, so the page shows just what a bake would give.
class Following : public Session {
public:
    Following(std::filesystem::path input, const JobOptions& options)
        : input_(std::move(input)), options_(options.read), live_(options), watched_({input_}) {
        // A slip in the name is better told at once than waited on.
        read_start(input_, 1);
    }

    void try_reading() const override { read_level(input_, options_); }

    Actions actions() override {
        Actions all{{"survey", guarded([this](const Request&) { return survey(); })},
                    {"stamp", guarded([this](const Request&) { return stamp(); })},
                    {"value", guarded(read_typed_value)},
                    {"layers", guarded([this](const Request&) { return layers(); })}};
        all.merge(live_.actions());
        return all;
    }

private:
    Reply survey() const {
        return {json_object_of([&](JsonWriter& json) {
            json.member("name", to_utf8(input_.filename()));
            json.member("follows", true);
            live_.describe(json);
        })};
    }

    Reply stamp() {
        const std::lock_guard lock(turn_);
        return watched_.stamp_reply();
    }

    Reply layers() {
        const std::lock_guard lock(turn_);
        return watched_.unless_broken([&] {
            const std::string before = watched_.stamp();
            Level level = read_level(input_, options_);
            watched_.add(level.sources);
            watched_.add(level.sought);
            return live_.bake(std::move(level), before);
        });
    }

    const std::filesystem::path input_;
    const ReadOptions options_;
    LiveLevels live_;
    std::mutex turn_;  ///< Guards what is watched.
    WatchedFiles watched_;
};

}  // namespace

std::unique_ptr<Session> start_following(const std::filesystem::path& input, const JobOptions& options) {
    return std::make_unique<Following>(input, options);
}

}  // namespace splinebake::editor
