#include "batch/stamp.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "platform/environment.hpp"
#include "platform/files.hpp"

namespace nlohmann {

template <class Value>
struct adl_serializer<std::optional<Value>> {
    static void to_json(json& target, const std::optional<Value>& value) { target = value ? json(*value) : json(); }
    static void from_json(const json& source, std::optional<Value>& value) {
        value = source.is_null() ? std::nullopt : std::optional(source.get<Value>());
    }
};

}  // namespace nlohmann

namespace splinebake {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Vec2, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Transform, x_axis, y_axis, origin)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Location, file, line, column, path)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Remedy, text, flag, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Message, cause, remedies, repeats)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Culprit, name, location)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Diagnostic, severity, code, message, location, position, size, culprits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GltfCounts, render_triangles, collider_triangles, bytes, is_2d)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlayFigures, area, regions, holes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Summary, size, lines_by_role, hidden_layers, play, written, to_drawing)

}  // namespace splinebake

namespace splinebake::batch {

namespace fs = std::filesystem;

namespace {

std::vector<std::string> texts_of(const std::vector<fs::path>& paths) {
    std::vector<std::string> texts(paths.size());
    std::ranges::transform(paths, texts.begin(), to_utf8);
    return texts;
}

std::vector<fs::path> paths_of(const nlohmann::json& texts) {
    std::vector<fs::path> paths;
    for (const nlohmann::json& text : texts) paths.push_back(path_from_utf8(text.get<std::string>()));
    return paths;
}

}  // namespace

class Stamp::Hasher {
public:
    Hasher() { XXH3_128bits_reset(&state_); }

    static std::string of(std::string_view bytes) { return text_of(XXH3_128bits(bytes.data(), bytes.size())); }
    /// Of the contents of all sources but the first, and of which places have a file and where that really is: a new
    /// one can hide another.
    static std::string of_references(const Outcome& outcome) {
        std::string hashes;
        for (const fs::path& source : std::span(outcome.sources).subspan(1)) hashes += Hasher().add_file(source).text();
        std::error_code missing;
        for (const fs::path& place : outcome.sought)
            hashes += fs::is_regular_file(place, missing) ? of(to_utf8(fs::canonical(place, missing))) : "-";
        return hashes;
    }

    void add(std::string_view bytes) { XXH3_128bits_update(&state_, bytes.data(), bytes.size()); }
    Hasher& add_file(const fs::path& path) {
        read_in_pieces(path, [this](std::string_view bytes) { add(bytes); });
        return *this;
    }
    std::string text() const { return text_of(XXH3_128bits_digest(&state_)); }

private:
    static std::string text_of(XXH128_hash_t hash) { return fmt::format("{:016x}{:016x}", hash.high64, hash.low64); }

    XXH3_state_t state_{};
};

Stamp::Stamp(const Job& job, const JobOptions& options) : job_(job), options_(options) {
    for (const Output& output : job.outputs) {
        if (!output.format->shows_faults) paths_.push_back(output.path);
    }
    if (options.fingerprint.empty() || job.model().empty() || !is_replaceable(job.input) ||
        !std::all_of(paths_.begin(), paths_.end(), is_replaceable))
        return;

    std::error_code error;
    const fs::path output = fs::absolute(job.model(), error).lexically_normal();
    const fs::path folder = cache_folder();
    path_ = (folder.empty() ? output.parent_path() / ".splinebake-cache" : folder) / Hasher::of(to_utf8(output));
    outputs_ = std::make_unique<Hasher>();
}

Stamp::~Stamp() = default;

void Stamp::note_input(std::string_view bytes) {
    if (path_.empty()) return;
    // The input's name is in messages, and its folder is where references start from.
    std::string key = fmt::format("{}\n{}\n{}", Hasher::of(bytes), to_utf8(job_.input), options_.fingerprint);
    for (const Output& output : job_.outputs)
        key += fmt::format("\n{} {}", output.format->name, output.path == job_.model() ? "" : to_utf8(output.path));
    input_hash_ = Hasher::of(key);
}

void Stamp::note_references(const Outcome& outcome) {
    if (!path_.empty()) references_hash_ = Hasher::of_references(outcome);
}

void Stamp::note_output(std::string_view bytes) {
    if (!path_.empty()) outputs_->add(bytes);
}

void Stamp::note_side_file(const fs::path& path, std::string_view bytes) {
    side_files_.push_back(fs::absolute(path));
    note_output(bytes);
}

std::string Stamp::hash_of_outputs(const std::vector<fs::path>& side_files) const {
    Hasher hasher;
    for (const fs::path& path : paths_) hasher.add_file(path);
    for (const fs::path& path : side_files) hasher.add_file(path);
    return hasher.text();
}

bool Stamp::restore(Outcome& outcome) const {
    // An exception costs a good part of a small bake, so the usual case of no output is told apart first.
    std::error_code error;
    if (path_.empty() || !fs::exists(job_.model(), error) || !fs::exists(path_, error)) return false;
    try {
        const nlohmann::json stamp = nlohmann::json::from_cbor(read_file(path_, std::size_t{1} << 28));
        if (stamp.at("input") != input_hash_) return false;
        Outcome restored{.job = job_,
                         .was_up_to_date = true,
                         .sources = paths_of(stamp.at("sources")),
                         .sought = paths_of(stamp.at("sought")),
                         .missing = paths_of(stamp.at("missing"))};
        if (restored.sources.empty() || stamp.at("referencesHash") != Hasher::of_references(restored) ||
            stamp.at("outputs") != hash_of_outputs(paths_of(stamp.at("sideFiles"))))
            return false;
        stamp.at("diagnostics").get_to(restored.diagnostics);
        stamp.at("summary").get_to(restored.summary);
        for (const fs::path& path : paths_) touch(path);
        outcome = std::move(restored);
        return true;
    } catch (const FileError&) {
        return false;
    } catch (const nlohmann::json::exception&) {
        return false;
    }
}

void Stamp::save(const Outcome& outcome) const {
    if (path_.empty()) return;
    // CBOR, because a file's name need not be UTF-8.
    std::string bytes;
    nlohmann::json::to_cbor({{"input", input_hash_},
                             {"sources", texts_of(outcome.sources)},
                             {"sought", texts_of(outcome.sought)},
                             {"missing", texts_of(outcome.missing)},
                             {"referencesHash", references_hash_},
                             {"outputs", outputs_->text()},
                             {"sideFiles", texts_of(side_files_)},
                             {"diagnostics", outcome.diagnostics},
                             {"summary", outcome.summary}},
                            bytes);
    // Renaming over a file makes ext4 wait for the disk, which a record that may be lost does not need.
    std::error_code missing;
    fs::remove(path_, missing);
    try {
        write_file(path_, bytes);
    } catch (const FileError&) {
        // The level is baked again next time.
    }
}

}  // namespace splinebake::batch
