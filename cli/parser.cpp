#include "parser.hpp"

#include <CLI/CLI.hpp>
#include <charconv>

#include "platform/files.hpp"

namespace splinebake::cli {
namespace {

struct CommandInfo {
    Command command;
    const char* name;
    const char* purpose;
    const char* examples;
};

constexpr std::array commands{
    CommandInfo{Command::bake, "bake", "Check levels, then write glTF (the default command)",
                "Examples:\n"
                "  splinebake level.svg\n"
                "  splinebake bake level.svg -o level.glb --collider-width 0.4 --depth 2\n"
                "  splinebake bake level.svg --fills decor --rule '[stroke=#f00]: role=trigger'"},
    CommandInfo{Command::convert, "convert", "Convert a level from SVG to JSON, or back",
                "Example:\n  splinebake convert level.svg -o level.json"},
};

constexpr const char* overview =
    "Examples:\n"
    "  splinebake level.svg                  bake level.glb beside the drawing\n"
    "  splinebake bake level.json -o a.gltf  choose the output\n"
    "  splinebake bake --help                list a command's options\n\n"
    "Exit status: 0 done, 1 a check failed, 2 bad usage, unreadable input or failed I/O.";

/// Locale-free, and whole: "0,5" and "1x" are refused rather than cut short.
double positive_number(const std::string& flag, const std::string& text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value) || value <= 0) {
        refuse_usage(flag + " must be a number above 0, with a point for decimals, not \"" + text + "\"");
    }
    return value;
}

/// Declares a command's options, and stores their values in the arguments.
class Declarer {
public:
    Declarer(CLI::App& app, Arguments& arguments) : app_(app), arguments_(arguments), options_(arguments.options) {}

    void declare(Command command) {
        if (command == Command::bake) {
            files("Levels (.svg, .svgz or .json), or - for standard input",
                  "A .glb, a .gltf or -; by default a .glb beside the input");
            app_.add_option("-j,--jobs", arguments_.jobs, "Threads to use; by default all cores")
                ->check(CLI::Range(0U, 1024U).description(""))
                ->type_name("N");
            app_.add_flag("--strict", options_.strict, "Fail on warnings too");
            app_.add_flag("--no-check")->description("Bake whatever the checks find");
        } else {
            files("The level to convert", "A .json or an .svg");
        }
        app_.add_flag_callback(
            "-q,--quiet", [&given = arguments_] { given.verbosity = Verbosity::quiet; }, "Print errors only");
        app_.add_flag_callback(
            "-v,--verbose", [&given = arguments_] { given.verbosity = Verbosity::verbose; },
            "Also print the time that each stage takes");
        line_settings();
        reading();
    }

private:
    using Store = std::function<void(const std::string&)>;

    CLI::Option* option(const std::string& flag, const char* type, const Store& store, const std::string& help) {
        return app_.add_option_function<std::string>(flag, store, help)->type_name(type)->group(group_)->take_last();
    }

    /// An option that may be given many times.
    void repeated(const std::string& flag, const char* type, const Store& store, const std::string& help) {
        const auto store_each = [store](const CLI::results_t& values) {
            for (const std::string& value : values) store(value);
            return true;
        };
        app_.add_option(flag, store_each, help)->type_name(type)->group(group_)->take_all();
    }

    template <class Value>
    void choice(const std::string& flag, Value& target, const std::vector<std::string>& names,
                const std::string& help) {
        const std::string list = CLI::detail::join(names, "|");
        const auto store = [=, &target](const std::string& text) {
            const auto found = std::find(names.begin(), names.end(), text);
            if (found == names.end()) refuse_usage(flag + " must be one of " + list + ", not \"" + text + "\"");
            target = static_cast<Value>(found - names.begin());
        };
        option(flag, list.c_str(), store, help);
    }

    void files(const char* inputs, const char* output) {
        const auto keep = [&given = arguments_](const CLI::results_t& values) {
            given.inputs = values;
            return true;
        };
        app_.add_option("INPUT", keep, inputs)->expected(1, -1)->allow_extra_args()->take_all()->required();
        option(
            "-o,--output", "OUT", [&given = arguments_](const std::string& text) { given.output = text; }, output);
    }

    void setting(const char* flag, const char* key, const char* type, const char* help) {
        option(
            flag, type,
            [=, &read = options_.read](const std::string& text) {
                read.flags.push_back({flag, key, text});
            },
            help);
    }

    void line_settings() {
        group_ = "Settings for lines that have none of their own";
        setting("--render-width", "renderWidth", "METRES", "Width of the ribbon; by default the stroke's");
        setting("--collider-width", "colliderWidth", "METRES", "Width of the collider; by default the ribbon's");
        setting("--depth", "depth", "METRES", "Depth of the collider [1]");
        setting("--render-depth", "renderDepth", "METRES", "Depth of the ribbon [0: flat]");
        setting("--resolution", "resolution", "N", "Segments in each curved span, in place of a tolerance");
        setting("--tolerance", "tolerance", "METRES", "How far an edge may stray from the true one [0.001]");
    }

    void reading() {
        group_ = "Reading";
        ReadOptions& read = options_.read;
        repeated(
            "--rule", "RULE", [&read](const std::string& text) { read.rules.push_back(text); },
            "'SELECTOR: key=value, ...'; stronger than any setting in the file");
        choice("--fills", read.fills, {"solid", "decor", "ignore"}, "What fills with no role become [solid]");
        app_.add_flag_callback(
                "--no-name-roles", [&read] { read.name_roles = false; }, "Take no roles from layer names and ids")
            ->group(group_);
        choice("--origin", read.origin, {"top-left", "bottom-left", "center"},
               "The point of an SVG's page that is (0, 0) [top-left]");
        option(
            "--pixels-per-unit", "N",
            [&read](const std::string& text) { read.pixels_per_unit = positive_number("--pixels-per-unit", text); },
            "SVG pixels in a metre [100]");
        repeated(
            "-I,--include", "FOLDER",
            [&read](const std::string& text) { read.include_folders.push_back(path_from_utf8(text)); },
            "A further folder that a level may refer to");
    }

    CLI::App& app_;
    Arguments& arguments_;
    JobOptions& options_;
    std::string group_ = "Options";
};

const CommandInfo* find_command(const std::string& word) {
    const auto* found =
        std::find_if(commands.begin(), commands.end(), [&](const CommandInfo& info) { return word == info.name; });
    return found == commands.end() ? nullptr : found;
}

std::string overview_help() {
    CLI::App app("Bakes levels drawn as splines into glTF ribbons and colliders.", "splinebake");
    app.add_flag("--version")->description("Print the version and exit");
    for (const CommandInfo& info : commands) app.add_subcommand(info.name, info.purpose);
    return app.footer(overview)->help();
}

}  // namespace

std::optional<Arguments> parse_arguments(std::vector<std::string> words) {
    if (words.empty()) refuse_usage("no level is given; try \"splinebake level.svg\" or \"splinebake --help\"");
    if (words[0] == "--help" || words[0] == "-h") {
        write_file("-", overview_help());
        return std::nullopt;
    }
    // Only the chosen command's options are declared, which saves a good part of a small bake's time.
    const auto first = std::find_if(words.begin(), words.end(), [](const std::string& word) {
        return word != "-q" && word != "--quiet" && word != "-v" && word != "--verbose";
    });
    const CommandInfo* named = first == words.end() ? nullptr : find_command(*first);
    if (named != nullptr) words.erase(first);
    const CommandInfo& info = named != nullptr ? *named : commands[0];

    Arguments arguments{info.command};
    CLI::App app(info.purpose, std::string("splinebake ") + info.name);
    app.footer(info.examples)->allow_windows_style_options(false)->get_formatter()->column_width(32);
    app.set_version_flag("--version", "splinebake " SPLINEBAKE_VERSION, "Print the version and exit");
    Declarer(app, arguments).declare(info.command);
    try {
        std::reverse(words.begin(), words.end());
        app.parse(words);
    } catch (const CLI::CallForHelp&) {
        write_file("-", app.help());
        return std::nullopt;
    } catch (const CLI::CallForVersion& version) {
        write_file("-", std::string(version.what()) + "\n");
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        refuse_usage(std::string(error.what()) + "; see \"splinebake " + info.name + " --help\"");
    }
    validate(arguments.options.read);
    return arguments;
}

}  // namespace splinebake::cli
