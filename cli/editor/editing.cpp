#include <mutex>

#include "batch/job.hpp"
#include "drafts.hpp"
#include "formats/settings/overrides.hpp"
#include "level_file.hpp"
#include "live_levels.hpp"
#include "output/report.hpp"
#include "reading.hpp"
#include "refusals.hpp"
#include "session.hpp"
#include "text/paths.hpp"
#include "watched_files.hpp"

namespace splinebake::editor {
namespace {

std::string name_of_file(const std::filesystem::path& path) { return to_utf8(path.filename()); }

/// So that the page can offer them.
template <class Test>
std::vector<std::string> files_beside(const std::filesystem::path& level, Test is_wanted) {
    constexpr std::size_t most_files = 500;
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(level.parent_path() / ".", error), end;
         !error && entry != end && names.size() < most_files; entry.increment(error)) {
        if (is_wanted(entry->path())) names.push_back(name_of_file(entry->path()));
    }
    std::sort(names.begin(), names.end());
    return names;
}

bool is_image(const std::filesystem::path& file) {
    const std::string suffix = lower_case_suffix(file);
    return suffix == ".png" || suffix == ".jpg" || suffix == ".jpeg";
}

/// One that has the name of a level is that level's bake.
bool is_model(std::filesystem::path file) {
    const auto is_source = [&](const char* suffix) {
        std::error_code unknown;
        return std::filesystem::exists(file.replace_extension(suffix), unknown);
    };
    return lower_case_suffix(file) == ".glb" && !is_source(".json") && !is_source(".svg") && !is_source(".svgz");
}

/// What the page can ask for. No request names a file: all concern the level that was given on the command line.
class Editing : public Session {
public:
    Editing(const std::filesystem::path& input, const JobOptions& options)
        : file_(input, options.read),
          drafts_(file_.keys()),
          options_(options),
          live_(options),
          watched_({input, file_.path()}),
          imports_(file_.starts_from_drawing()) {
        // A bake without the rules must not pass for one with them.
        if (options_.read.rules != file_.options().rules) options_.fingerprint += " without rules";
        options_.read = file_.options();
        // Nothing in the page could help with a file that cannot even be opened.
        static_cast<void>(imports_ ? file_.drawing_revision() : file_.revision());
    }

    void try_reading() const override { contents(imports_); }

    Actions actions() override {
        Actions all{
            {"survey", in_turn([this](const Request&) { return survey(); })},
            {"open", in_turn([this](const Request& request) {
                 return watched_.unless_broken([&] { return open(request.body); });
             })},
            {"assets", guarded([this](const Request&) { return assets(); })},
            {"stamp", in_turn([this](const Request&) { return watched_.stamp_reply(); })},
            {"revision", in_turn([this](const Request&) { return revisions(); })},
            {"save", in_turn([this](const Request& request) { return save(request); })},
            {"tab-draft", in_turn([this](const Request& request) { return keep_draft(split_head(request.body)); })},
            {"layers", in_turn([this](const Request& request) {
                 return live_.bake(file_.parse(request.body), hash_of(request.body));
             })},
            {"bake", in_turn([this](const Request&) { return bake_file(); })},
            // The user's next input waits for these, so they do not wait for a bake.
            {"read", guarded([this](const Request& request) { return read(request.body); })},
            {"value", guarded(read_typed_value)},
            // Nor must a tab seem closed because its level is slow to bake.
            {"tab-open", guarded([this](const Request& request) { return hear_from(request.body, true); })},
            {"tab-closed", guarded([this](const Request& request) { return hear_from(request.body, false); })},
            {"silences", guarded([this](const Request&) { return silences(); })}};
        all.merge(live_.actions());
        return all;
    }

private:
    Action in_turn(Action action) {
        return guarded([this, action = std::move(action)](const Request& request) {
            const std::lock_guard lock(turn_);
            return action(request);
        });
    }

    LevelFile::Contents contents(bool imports) const { return imports ? file_.import_drawing() : file_.load(); }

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

    Reply revisions() const {
        return revision_reply(file_.revision(), 200,
                              [&](JsonWriter& json) { json.member("sourceHash", file_.source_hash()); });
    }

    /// What cannot be read is left out, since it must not keep the level from opening.
    void write_drafts(JsonWriter& json) const {
        for (const Drafts::Draft& draft : drafts_.all()) {
            batch::Outcome unreadable;
            record_failure(unreadable, [&] { json.value(std::array{draft.tab, read_bytes(draft.path)}); });
        }
    }

    /// All that there is to choose from, before anything is opened.
    Reply survey() const {
        return revision_reply(file_.revision(), 200, [&](JsonWriter& json) {
            json.member("name", name_of_file(file_.path()));
            json.member("source", name_of_file(file_.drawing()));
            json.member("keys", file_.keys());
            json.member("imports", imports_);
            json.member("startsFromDrawing", file_.starts_from_drawing());
            json.member("page", options_.read.page);
            json.member("flags", hash_of(options_.fingerprint));
            json.key("drafts").array([&] { write_drafts(json); });
            write_assets(json);
            json.member("stamp", watched_.stamp());
            json.member("roles", role_names);
            live_.describe(json);
            json.member("settings", RawJson{formats::settings_json()});
        });
    }

    /// `wanted` is "drawing" or "level". If it is empty, a drawing is imported until its level is saved.
    Reply open(std::string_view wanted) const {
        const bool imports = wanted.empty() ? imports_ : wanted == "drawing" && !file_.drawing().empty();
        const std::string drawing_revision = file_.drawing_revision();
        const LevelFile::Contents opened = contents(imports);
        return {json_object_of([&](JsonWriter& json) {
            json.member("name", name_of_file(file_.path()));
            json.member("drawing", name_of_file(imports ? file_.drawing() : ""));
            json.member("drawingRevision", drawing_revision);
            json.member("sourceHasChanged", !imports && file_.is_behind_drawing());
            json.member("revision", opened.revision);
            json.member("text", opened.text);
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

    Reply hear_from(std::string_view tab, bool is_open) const {
        const bool has_draft = drafts_.hear_from(tab, is_open);
        return {json_object_of([&](JsonWriter& json) { json.member("hasDraft", has_draft); })};
    }

    /// For each tab that has a draft, the milliseconds since it was last heard of.
    Reply silences() const {
        return {json_object_of([&](JsonWriter& json) {
            for (const Drafts::Draft& draft : drafts_.all())
                json.member(draft.tab, static_cast<double>(draft.silence.count()));
        })};
    }

    Reply read(std::string_view body) const {
        const auto [instances, text] = split_head(body);
        return {describe_reading(file_, std::string(text), instances)};
    }

    void write_assets(JsonWriter& json) const {
        json.member("images", files_beside(file_.path(), is_image));
        json.member("models", files_beside(file_.path(), is_model));
    }

    Reply assets() const {
        return {json_object_of([&](JsonWriter& json) { write_assets(json); })};
    }

    Reply bake_file() const {
        const std::filesystem::path model =
            std::filesystem::path(file_.path()).replace_extension(model_format().added_suffix);
        const batch::Outcome outcome =
            batch::run({file_.path(), {{&model_format(), model, model_format().added_suffix}}}, options_);
        return {json_object_of([&](JsonWriter& json) {
            json.member("baked", outcome.status == Status::done);
            json.member("name", name_of_file(model));
            write_diagnostics(outcome.diagnostics, json.key("diagnostics"));
        })};
    }

    const LevelFile file_;
    const Drafts drafts_;
    JobOptions options_;
    LiveLevels live_;
    std::mutex turn_;  ///< Guards the files, and all below.
    WatchedFiles watched_;
    bool imports_;
};

}  // namespace

std::unique_ptr<Session> start_editing(const std::filesystem::path& input, const JobOptions& options) {
    return std::make_unique<Editing>(input, options);
}

}  // namespace splinebake::editor
