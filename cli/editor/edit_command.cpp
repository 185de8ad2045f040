#include <mutex>

#include "../commands.hpp"
#include "drafts.hpp"
#include "level_file.hpp"
#include "live_layers.hpp"
#include "output/json_text.hpp"
#include "output/report.hpp"
#include "page_files.hpp"
#include "platform/browser.hpp"
#include "platform/files.hpp"
#include "platform/plugin.hpp"
#include "query/answer.hpp"
#include "query/load.hpp"
#include "reading.hpp"
#include "server.hpp"

namespace splinebake::cli {
namespace {

using editor::Reply;
using editor::Request;

/// Tells the revision of layers from that of a file, which a script may send with any request.
constexpr const char* layers_prefix = "layers-";

std::string name_json(const std::filesystem::path& path) { return json_string(to_utf8(path.filename())); }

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
            Outcome outcome;
            record_failure(outcome, [&] { reply = action(request); });
            if (outcome.diagnostics.empty()) return reply;
            const Diagnostic& fault = outcome.diagnostics[0];
            return Reply{fmt::format(R"({{"error":{},"diagnostic":{}}})", json_string(diagnostic_line(fault)),
                                     diagnostic_json(fault)),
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

    Reply revision_reply(const std::string& revision, int status = 200, std::string_view more = "") const {
        return {
            fmt::format(R"({{"revision":"{}","drawingRevision":"{}"{}}})", revision, file_.drawing_revision(), more),
            status};
    }

    /// All that there is to choose from, before anything is opened.
    Reply survey() const {
        const auto draft_json = [](const editor::Drafts::Draft& draft) {
            return fmt::format("[{},{}]", json_string(draft.tab), json_string(draft.content));
        };
        return revision_reply(
            file_.revision(), 200,
            fmt::format(R"(,"name":{},"source":{},"key":"{}","imports":{},"sourceIsNewer":{},"drafts":{},"roles":{})",
                        name_json(file_.path()), name_json(file_.drawing()), file_.key(), imports_,
                        file_.is_older_than_drawing(), json_array(drafts_.all(), draft_json),
                        json_array(role_names, json_string)));
    }

    /// `wanted` is "drawing" or "level". If it is empty, a drawing is imported until its level is saved.
    Reply open(std::string_view wanted) const {
        const bool imports = wanted.empty() ? imports_ : wanted == "drawing" && !file_.drawing().empty();
        const std::string drawing_revision = file_.drawing_revision();
        const editor::LevelFile::Contents opened = contents(imports);
        const std::vector<editor::Drafts::Draft> drafts = drafts_.all();
        return {fmt::format(
            R"({{"name":{},"drawing":{},"drawingRevision":"{}","key":"{}","revision":"{}","text":{},"draft":{},"warnings":{}}})",
            name_json(file_.path()), name_json(imports ? file_.drawing() : ""), drawing_revision, file_.key(),
            opened.revision, json_string(opened.text), json_string(drafts.empty() ? "" : drafts[0].content),
            json_array(opened.warnings, diagnostic_json))};
    }

    /// To overwrite, the page sends again with the revision that it was refused with. That of a read-only file is one
    /// that only a refusal gives.
    Reply save(const Request& request) {
        const std::string on_disk = file_.revision();
        const bool is_read_only = file_.is_read_only();
        const std::string expected = is_read_only ? on_disk + "-read-only" : on_disk;
        if (expected != request.revision) {
            return revision_reply(
                expected, 409,
                fmt::format(R"(,"changed":{},"readOnly":{})", !request.revision.starts_with(on_disk), is_read_only));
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
        return {fmt::format(R"({{"value":{}}})", editor::typed_value(key, text))};
    }

    Reply layers(const std::string& text) {
        BakeOptions options = options_.bake;
        options.wants_play_area = true;
        BakedLevel baked = bake(file_.parse(text), options);
        std::string revision = layers_prefix + editor::hash_of(text);
        Reply reply{editor::live_layers(baked, revision), 200, "application/octet-stream"};
        layers_revision_ = std::move(revision);
        play_area_ = std::move(baked.play_area).value_or(PlayArea{});
        world_.reset();
        return reply;
    }

    /// The latest layers may be another tab's. A page that is refused sends its level again.
    Reply probe(const Request& request) {
        if (request.revision.starts_with(layers_prefix) && request.revision != layers_revision_) return {"{}", 409};
        if (!world_) world_.emplace(make_world(make_outline(play_area_)));
        const QueryAnswer answer = answer_query(*world_, request.body);
        return {answer.json, answer.error.empty() ? 200 : 422};
    }

    Reply bake_file() const {
        const Job job{file_.path(), std::filesystem::path(file_.path()).replace_extension(".glb")};
        const Outcome outcome = run_job(job, options_);
        return {fmt::format(R"({{"baked":{},"name":{},"diagnostics":{}}})", outcome.status == Status::done,
                            name_json(job.output), json_array(outcome.diagnostics, diagnostic_json))};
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

}  // namespace

Status run_edit(const Arguments& arguments, Console& console) {
    if (arguments.inputs.size() != 1 || is_standard_stream(arguments.inputs[0]))
        refuse_usage("edit takes one level, such as level.json; a file that does not exist starts an empty level");
    Editor level_editor(arguments.inputs[0], arguments.options);
    auto* serve = reinterpret_cast<decltype(&editor::splinebake_serve)>(
        load_function(SPLINEBAKE_SERVER_LIBRARY, "splinebake_serve"));
    serve(arguments.port, editor::page_file, level_editor.actions(), [&](const std::string& url) {
        console.print(url + "\n");
        const bool opened = arguments.opens_browser && open_in_browser(url);
        console.say(fmt::format("{}Press Ctrl+C to stop the editor.", opened ? "" : "Open that URL in a browser. "));
    });
    return Status::done;
}

}  // namespace splinebake::cli
