#pragma once

#include <functional>

#include "arguments.hpp"

namespace splinebake::cli {

/// One flag, on the command line and in the configuration file alike.
struct Option {
    enum class Kind { flag, value, repeated };

    std::string name;   ///< Without its dashes.
    const char* alias;  ///< Such as "-o", or "".
    Kind kind;
    std::string type;  ///< What its value is, for the help.
    const char* group;
    const char* help;
    std::vector<Command> commands;
    bool shapes_output;  ///< A change makes an output out of date.
    /// Throws InputError for a bad value.
    std::function<void(Arguments&, const std::string&)> store;

    bool serves(Command command) const {
        return std::find(commands.begin(), commands.end(), command) != commands.end();
    }
};

const std::vector<Option>& all_options();

}  // namespace splinebake::cli
