#include <mutex>

#include "../commands.hpp"
#include "../embedded.hpp"
#include "drafts.hpp"
#include "level_file.hpp"
#include "live_layers.hpp"
#include "output/report.hpp"
#include "platform/browser.hpp"
#include "platform/files.hpp"
#include "platform/plugin.hpp"
#include "query/answer.hpp"

#include "formats/settings/overrides.hpp"
#include "output/world_data.hpp"
#include "reading.hpp"
#include "server.hpp"
#include "text/json_writer.hpp"

namespace splinebake::cli {
namespace {

using editor::Reply;
using editor::Request;

/// Tells the revision of layers from that of a file, which a script may send with any request.
constexpr const char* layers_prefix = "layers-";

std::string name_of_file(const std::filesystem::path& path) { return to_utf8(path.filename()); }

/// The first line of a body, which says what the rest is about, and the rest.
std::pair<std::string_view, std::string_view> split_head(std::string_view body) {
    const std::size_t end = std::min(body.find('\n'), body.size());
    return {body.substr(0, end), body.substr(std::min(end + 1, body.size()))};
}

/// What the page can ask for. No request names a file: all concern the level that was given on the command line.
class Editor {
public:
    Editor(const std::filesystem::path& input, const JobOptions& options)
        : file_(input, options.read), drafts_(file_.key()), options_(options), imports_(!file_.drawing().empty()) {
        // A bake without the rules must not pass for one with them.
        if (options_.read.rules != file_.options().rules) options_.fingerprint += " without rules";
        options_.read = file_.options();
        contents(imports_);
    }

    editor::Actions actions() {
        return {{"survey", in_turn([this](const Request&) { return survey(); })},
                {"open", in_turn([this](const Request& request) { return open(request.body); })},
                {"revision", in_turn([this](const Request&) { return revision_reply(file_.revision()); })},
                {"save", in_turn([this](const Request& request) { return save(request); })},
                {"draft", in_turn([this](const Request& request) {
                     return keep_draft({"", request.body});
                 })},
                {"tab-draft", in_turn([this](const Request& request) { return keep_draft(split_head(request.body)); })},
                {"layers", in_turn([this](const Request& request) { return layers(request.body); })},
                {"probe", in_turn([this](const Request& request) { return probe(request); })},
                {"bake", in_turn([this](const Request&) { return bake_file(); })},
                // The user's next input waits for these, so they do not wait for a bake.
                {"read", guarded([this](const Request& request) { return read(request.body); })},
                {"value", guarded([](const Request& request) { return value(request.body); })}};
    }

private:
    using Action = editor::Actions::mapped_type;

    static Action guarded(Action action) {
        return [action = std::move(action)](const Request& request) {
            Reply reply;
            batch::Outcome outcome;
            record_failure(outcome, [&] { reply = action(request); });
            if (outcome.diagnostics.empty()) return reply;
            const Diagnostic& fault = outcome.diagnostics[0];
            return Reply{json_object_of([&](JsonWriter& json) {
                             json.member("error", diagnostic_line(fault));
                             json.member("diagnostic", RawJson{diagnostic_json(fault)});
                         }),
                         422};
        };
    }

    Action in_turn(Action action) {
        return guarded([this, action = std::move(action)](const Request& request) {
            const std::lock_guard lock(turn_);
            return action(request);
        });
    }

    editor::LevelFile::Contents contents(bool imports) const { return imports ? file_.import_drawing() : file_.load(); }

    Reply revision_reply(
        const std::string& revision, int status = 200,
        const std::function<void(JsonWriter&)>& write_more = [](JsonWriter&) {}) const {
        return {json_object_of([&](JsonWriter& json) {
                    json.member("revision", revision);
                    json.member("drawingRevision", file_.drawing_revision());
                    write_more(json);
                }),
                status};
    }

    /// All that there is to choose from, before anything is opened.
    Reply survey() const {
        return revision_reply(file_.revision(), 200, [&](JsonWriter& json) {
            json.member("name", name_of_file(file_.path()));
            json.member("source", name_of_file(file_.drawing()));
            json.member("key", file_.key());
            json.member("imports", imports_);
            json.member("sourceIsNewer", file_.is_older_than_drawing());
            json.key("drafts").array_of(drafts_.all(), [&](const editor::Drafts::Draft& draft) {
                json.value(std::array{draft.tab, draft.content});
            });
            json.member("roles", role_names);
            json.member("settings", RawJson{formats::settings_json()});
        });
    }

    /// `wanted` is "drawing" or "level". If it is empty, a drawing is imported until its level is saved.
    Reply open(std::string_view wanted) const {
        const bool imports = wanted.empty() ? imports_ : wanted == "drawing" && !file_.drawing().empty();
        const std::string drawing_revision = file_.drawing_revision();
        const editor::LevelFile::Contents opened = contents(imports);
        const std::vector<editor::Drafts::Draft> drafts = drafts_.all();
        return {json_object_of([&](JsonWriter& json) {
            json.member("name", name_of_file(file_.path()));
            json.member("drawing", name_of_file(imports ? file_.drawing() : ""));
            json.member("drawingRevision", drawing_revision);
            json.member("key", file_.key());
            json.member("revision", opened.revision);
            json.member("text", opened.text);
            json.member("draft", drafts.empty() ? "" : drafts[0].content);
            write_diagnostics(opened.warnings, json.key("warnings"));
        })};
    }

    /// To overwrite, the page sends again with the revision that it was refused with. That of a read-only file is one
    /// that only a refusal gives.
    Reply save(const Request& request) {
        const std::string on_disk = file_.revision();
        const bool is_read_only = file_.is_read_only();
        const std::string expected = is_read_only ? on_disk + "-read-only" : on_disk;
        if (expected != request.revision) {
            return revision_reply(expected, 409, [&](JsonWriter& json) {
                json.member("changed", !request.revision.starts_with(on_disk));
                json.member("readOnly", is_read_only);
            });
        }
        const std::string saved = file_.save(request.body);
        imports_ = false;
        return revision_reply(saved);
    }

    Reply keep_draft(std::pair<std::string_view, std::string_view> tab_and_draft) const {
        drafts_.keep(tab_and_draft.first, tab_and_draft.second);
        return {};
    }

    Reply read(std::string_view body) const {
        const auto [instances, text] = split_head(body);
        return {editor::describe_reading(file_, std::string(text), instances)};
    }

    static Reply value(std::string_view body) {
        const auto [key, text] = split_head(body);
        const std::string typed = editor::typed_value(key, text);
        return {json_object_of([&](JsonWriter& json) { json.member("value", RawJson{typed}); })};
    }

    Reply layers(const std::string& text) {
        JobOptions options = options_;
        options.bake.wants_play_area = true;
        Product product(file_.parse(text), options);
        std::string revision = layers_prefix + editor::hash_of(text);
        Reply reply{editor::live_layers(product.baked(), product.scene(), revision), 200, "application/octet-stream"};

        layers_revision_ = std::move(revision);
        play_area_ = product.baked().play_area.value_or(PlayArea{});
        world_.reset();
        return reply;
    }

    /// The latest layers may be another tab's. A page that is refused sends its level again.
    Reply probe(const Request& request) {
        if (request.revision.starts_with(layers_prefix) && request.revision != layers_revision_) return {"{}", 409};
        if (!world_) world_.emplace(world_data(make_outline(play_area_)));
        const QueryAnswer answer = answer_query(*world_, request.body);
        return {answer.json, answer.error.empty() ? 200 : 422};
    }

    Reply bake_file() const {
        const std::filesystem::path model =
            std::filesystem::path(file_.path()).replace_extension(model_format().added_suffix);
        const batch::Outcome outcome = batch::run({file_.path(), {{&model_format(), model}}}, options_);
        return {json_object_of([&](JsonWriter& json) {
            json.member("baked", outcome.status == Status::done);
            json.member("name", name_of_file(model));
            write_diagnostics(outcome.diagnostics, json.key("diagnostics"));
        })};
    }

    const editor::LevelFile file_;
    const editor::Drafts drafts_;
    JobOptions options_;
    std::mutex turn_;  ///< Guards the files, and all below.
    bool imports_;
    std::string layers_revision_;
    PlayArea play_area_;                   ///< Of the latest layers.
    std::optional<runtime::World> world_;  ///< Built from it when the probe first asks.
};

/// Empty if the page has no file of that name.
std::string_view page_file(std::string_view name) {
    for (const EmbeddedFile& file : page_files()) {
        if (file.name == name) return file.text;
    }
    return {};
}

editor::Serve* find_server() {
#ifdef SPLINEBAKE_SERVER_LIBRARY
    return reinterpret_cast<editor::Serve* (*)()>(load_function(SPLINEBAKE_SERVER_LIBRARY, "splinebake_server"))();
#else
    return editor::splinebake_server();
#endif
}

}  // namespace

Status run_edit(const Arguments& arguments, Console& console) {
    if (arguments.inputs.size() != 1 || is_standard_stream(arguments.inputs[0]))
        refuse_usage("edit takes one level, such as level.json; a file that does not exist starts an empty level");
    Editor level_editor(arguments.inputs[0], arguments.options);
    find_server()(arguments.port, page_file, level_editor.actions(), [&](const std::string& url) {
        console.print(url + "\n");
        const bool opened = arguments.opens_browser && open_in_browser(url);
        console.say(fmt::format("{}Press Ctrl+C to stop the editor.", opened ? "" : "Open that URL in a browser. "));
    });
    return Status::done;
}

}  // namespace splinebake::cli
