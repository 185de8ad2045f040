#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>
#include "level/diagnostic.hpp"

namespace splinebake {

enum class Command { bake, check, query, convert, preview, edit, install_inkscape, install_godot };
enum class FlagKind { flag, value, repeated };

/// Throws InputError, located in no file.
[[noreturn]] inline void refuse_usage(const Message& message) { throw InputError({}, "usage", message); }

/// One flag: on the command line, in the configuration file and in the library alike. It sets something in a `Target`.
template <class Target>
struct Flag {
    using Kind = FlagKind;

    std::string name;   ///< Without its dashes.
    const char* alias;  ///< Such as "-o", or "".
    Kind kind;
    std::string type;  ///< What its value is, for the help.
    const char* group;
    std::string help;
    std::vector<Command> commands;
    bool shapes_output;  ///< A change makes an output out of date.
    /// Throws InputError for a bad value.
    std::function<void(Target&, const std::string&)> store;

    bool serves(Command command) const {
        return std::find(commands.begin(), commands.end(), command) != commands.end();
    }
};

/// The number that a flag is given. A `type` of "N" takes whole numbers only. Throws InputError.
double flag_number(std::string_view name, std::string_view type, double low, double high, std::string_view text);
/// The index of the word that a flag is given, among `choices`, which have bars between them. Throws InputError.
std::size_t flag_choice(std::string_view name, std::string_view choices, std::string_view text);
/// "collider-width", "collider_width" and "colliderWidth" are one name.
std::string bare_name(std::string_view name);

/// Builds a list of flags, a section at a time.
template <class Target>
class FlagList {
public:
    using Text = const std::string&;

    void section(const char* group, std::vector<Command> served, bool shapes_output) {
        group_ = group;
        commands = std::move(served);
        shapes_output_ = shapes_output;
    }
    Flag<Target>& value(std::string_view name, std::string_view type, std::string help,
                        std::function<void(Target&, Text)> store, FlagKind kind = FlagKind::value) {
        return flags.emplace_back(Flag<Target>{std::string(name), "", kind, std::string(type), group_, std::move(help),
                                               commands, shapes_output_, std::move(store)});
    }
    Flag<Target>& flag(const char* name, const char* help, void (*set)(Target&)) {
        return value(
            name, "", help, [set](Target& target, Text) { set(target); }, FlagKind::flag);
    }
    Flag<Target>& number(const char* name, const char* type, double low, double high, const char* help,
                         void (*set)(Target&, double)) {
        return value(name, type, help,
                     [=](Target& target, Text text) { set(target, flag_number(name, type, low, high, text)); });
    }
    /// The choices are in the order of their enumerators.
    template <class Choice>
    Flag<Target>& choice(const char* name, const std::string& choices, const char* help, void (*set)(Target&, Choice)) {
        return value(name, choices, help, [=](Target& target, Text text) {
            set(target, static_cast<Choice>(flag_choice(name, choices, text)));
        });
    }

    std::vector<Flag<Target>> flags;
    std::vector<Command> commands;  ///< That the next flags serve.

private:
    const char* group_ = "";
    bool shapes_output_ = false;
};

}  // namespace splinebake
