#include "options.hpp"

#include "pipeline/flags.hpp"
#include "text/paths.hpp"

namespace splinebake::cli {
namespace {

class Options : public FlagList<Arguments> {
public:
    Options() {
        outputs();
        general();
        building();
        for (const Flag<JobOptions>& inner : level_flags()) {
            section(inner.group, inner.commands, inner.shapes_output);
            value(
                inner.name, inner.type, inner.help, [&inner](Arguments& a, Text text) { inner.store(a.options, text); },
                inner.kind)
                .alias = inner.alias;
        }
        editing();
    }

private:
    static constexpr Command bake = Command::bake, check = Command::check, query = Command::query,
                             convert = Command::convert, preview = Command::preview, edit = Command::edit;

    Option& path(std::string_view name, const char* type, const char* help,
                 const std::function<std::filesystem::path&(Arguments&)>& field) {
        return value(name, type, help, [name, field](Arguments& a, Text text) {
            if (text.empty()) refuse_usage("--" + std::string(name) + " needs a path");
            field(a) = path_from_utf8(text);
        });
    }

    void outputs() {
        for (const OutputFormat& format : output_formats()) {
            const bool is_model = &format == &model_format();
            section("Options", is_model ? std::vector{bake, convert, preview} : std::vector{bake, check}, false);
            const auto place = [&format](Arguments & a) -> auto& { return a.destinations[&format]; };
            path(format.name,
                 is_model                  ? "OUT"
                 : format.suffixes.empty() ? "DIR"
                                           : "FILE",
                 format.help, place)
                .alias = is_model ? "-o" : "";
        }
        const auto shared = std::exchange(commands, {bake});
        value("as", "glb|gltf|level2d|tscn", "What to write where -o names no file [glb]", [](Arguments& a, Text text) {
            a.model_suffix = model_format().suffixes[flag_choice("as", "glb|gltf|level2d|tscn", text)];
        });
        commands = shared;
    }

    void general() {
        choice<Format>("format", "text|json|sarif|github", "The report on standard output [text]",
                       [](Arguments& a, Format format) { a.format = format; });
        commands = {bake, check, query, convert, preview, edit};
        path(
            "config", "FILE", "Flags and rules in TOML [splinebake.toml, if there is one]",
            [](Arguments & a) -> auto& { return a.config; });
        commands.insert(commands.end(), {Command::install_inkscape, Command::install_godot});
        flag("quiet", "Print errors only", [](Arguments& a) { a.verbosity = Verbosity::quiet; }).alias = "-q";
        flag("verbose", "Also print the time that each stage takes", [](Arguments& a) {
            a.verbosity = Verbosity::verbose;
        }).alias = "-v";
    }

    void building() {
        section("Building", {bake, check, query, preview}, false);
        number("jobs", "N", 0, 1024, "Threads to use [0: one for each core]", [](Arguments& a, double n) {
            a.jobs = static_cast<unsigned>(n);
        }).alias = "-j";
        commands = {bake, check};
        flag("watch", "Keep going, and do it again whenever a source changes", [](Arguments& a) { a.watch = true; });
        path(
            "report", "FILE", "Write counts, sizes and timings as JSON",
            [](Arguments & a) -> auto& { return a.report; });
        commands = {bake};
        path(
            "depfile", "FILE", "Write the files that were read, for Make or Ninja",
            [](Arguments & a) -> auto& { return a.depfile; });
        flag("force", "Bake even what is up to date", [](Arguments& a) { a.options.force = true; });
    }

    void editing() {
        section("Editor", {edit}, false);
        number("port", "N", 0, 65535, "The port on 127.0.0.1 [0: any that is free]",
               [](Arguments& a, double n) { a.port = static_cast<int>(n); });
        flag("no-open", "Print the address, but open no browser", [](Arguments& a) { a.opens_browser = false; });
        flag("follow", "Show the file anew each time that it is saved, and write nothing",
             [](Arguments& a) { a.follows = true; });
    }
};

}  // namespace

const std::vector<Option>& all_options() {
    static const Options list;
    return list.flags;
}

}  // namespace splinebake::cli
