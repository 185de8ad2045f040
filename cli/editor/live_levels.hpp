#pragma once

#include <array>
#include <memory>
#include <mutex>

#include "level/level.hpp"
#include "pipeline/options.hpp"
#include "server.hpp"
#include "swatches.hpp"
#include "text/json_writer.hpp"

namespace splinebake::editor {

/// The latest bakes, which the page looks at and plays in. Questions about one do not wait for the next.
class LiveLevels {
public:
    explicit LiveLevels(JobOptions options);

    /// Replies with its live layers. `id` stands for the text that the level was read from. Throws InputError.
    /// What has the property "splinebake-hidden" is left out of the pictures, but is checked and played as ever.
    Reply bake(Level level, const std::string& id);
    /// Each is about the bake that its request's revision names, and replies 409 if that one is gone.
    Actions actions();
    /// Writes the members of a survey that play needs.
    void describe(JsonWriter& json) const;

private:
    struct Baked;

    Action about_bake(Reply (Baked::*answer)(const std::string& body));

    JobOptions options_;
    Swatches swatches_;
    std::mutex list_;
    /// The newest first. During a drag, the page asks about one bake while it has the next made.
    std::array<std::shared_ptr<Baked>, 2> bakes_;
};

}  // namespace splinebake::editor
