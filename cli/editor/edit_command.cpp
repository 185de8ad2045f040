#include "../commands.hpp"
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
#include "server.hpp"

namespace splinebake::cli {
namespace {

using editor::Reply;
using editor::Request;

std::string name_json(const std::filesystem::path& path) { return json_string(to_utf8(path.filename())); }

/// What the page can ask for. No request names a file: all concern the level that was given on the command line.
class Editor {
public:
    Editor(const std::filesystem::path& input, const JobOptions& options)
        : file_(input, options.read), options_(options) {
        file_.load();
    }

    editor::Actions actions() {
        return {{"open", guarded([this](const Request&) { return open(); })},
                {"revision", guarded([this](const Request&) { return revision_reply(file_.revision()); })},
                {"save", guarded([this](const Request& request) { return save(request); })},
                {"draft", guarded([this](const Request& request) { return keep_draft(request.body); })},
                {"layers", guarded([this](const Request& request) { return layers(request.body); })},
                {"probe", guarded([this](const Request& request) { return probe(request.body); })},
                {"bake", guarded([this](const Request&) { return bake_file(); })}};
    }

private:
    using Action = editor::Actions::mapped_type;

    static Action guarded(Action action) {
        return [action = std::move(action)](const Request& request) {
            Reply reply;
            Outcome outcome;
            record_failure(outcome, [&] { reply = action(request); });
            if (outcome.diagnostics.empty()) return reply;
            return Reply{fmt::format(R"({{"error":{}}})", json_string(diagnostic_line(outcome.diagnostics[0]))), 422};
        };
    }

    Reply revision_reply(const std::string& revision, int status = 200) const {
        return {fmt::format(R"({{"revision":"{}","drawingRevision":"{}"}})", revision, file_.drawing_revision()),
                status};
    }

    Reply open() const {
        const std::string drawing_revision = file_.drawing_revision();
        const editor::LevelFile::Contents contents = file_.load();
        return {fmt::format(
            R"({{"name":{},"drawing":{},"drawingRevision":"{}","key":"{}","revision":"{}","text":{},"draft":{},"warnings":{}}})",
            name_json(file_.path()), name_json(file_.drawing()), drawing_revision, file_.key(), contents.revision,
            json_string(contents.text), json_string(file_.draft()), json_array(contents.warnings, diagnostic_json))};
    }

    /// To overwrite, the page sends again with the revision that it was refused with.
    Reply save(const Request& request) {
        const std::string on_disk = file_.revision();
        if (on_disk != request.revision) return revision_reply(on_disk, 409);
        return revision_reply(file_.save(request.body));
    }

    Reply keep_draft(const std::string& draft) const {
        file_.keep_draft(draft);
        return {};
    }

    Reply layers(const std::string& text) {
        BakeOptions options = options_.bake;
        options.wants_play_area = true;
        BakedLevel baked = bake(file_.parse(text), options);
        Reply reply{editor::live_layers(baked), 200, "application/octet-stream"};
        play_area_ = std::move(baked.play_area).value_or(PlayArea{});
        world_.reset();
        return reply;
    }

    Reply probe(const std::string& query) {
        if (!world_) world_.emplace(make_world(make_outline(play_area_)));
        const QueryAnswer answer = answer_query(*world_, query);
        return {answer.json, answer.error.empty() ? 200 : 422};
    }

    Reply bake_file() const {
        const Job job{file_.path(), std::filesystem::path(file_.path()).replace_extension(".glb")};
        const Outcome outcome = run_job(job, options_);
        return {fmt::format(R"({{"baked":{},"name":{},"diagnostics":{}}})", outcome.status == Status::done,
                            name_json(job.output), json_array(outcome.diagnostics, diagnostic_json))};
    }

    editor::LevelFile file_;
    const JobOptions& options_;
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
