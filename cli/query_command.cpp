#include <utility>

#include "commands.hpp"
#include "load/worlds.hpp"
#include "platform/files.hpp"
#include "platform/terminal.hpp"
#include "query/answer.hpp"

namespace splinebake::cli {
namespace {

constexpr std::size_t longest_request = std::size_t{16} << 20;

runtime::World world_of(const runtime::WorldData& data, const std::filesystem::path& file) {
    try {
        return runtime::World(data);
    } catch (const std::invalid_argument& fault) {
        throw InputError({to_utf8(file)}, "format", {fault.what(), "bake the level again"});
    }
}

class Conversation {
public:
    Conversation(runtime::World world, Console& console) : session_(std::move(world)), console_(console) {}

    /// Answers are written as soon as all that has arrived is answered, so another program can wait for each.
    Status run() {
        for (std::string arrived; !(arrived = read_what_has_arrived()).empty();) {
            std::string_view rest = arrived;
            for (std::size_t end = 0; (end = rest.find('\n')) != std::string_view::npos; rest.remove_prefix(end + 1)) {
                keep(rest.substr(0, end));
                answer_line();
            }
            keep(rest);
            console_.print(std::exchange(answers_, {}));
        }
        answer_line();
        console_.print(answers_);
        return status_;
    }

private:
    void keep(std::string_view text) {
        if (line_.size() <= longest_request) line_ += text;
    }

    void answer_line() {
        std::string request = std::exchange(line_, {});
        if (++line_number_ == 1 && request.starts_with("\xef\xbb\xbf")) request.erase(0, 3);
        if (request.find_first_not_of(" \t\r") == std::string::npos) return;
        const QueryAnswer answer = request.size() > longest_request
                                       ? refuse_query("the request is past the limit of 16 MiB")
                                       : answer_query(session_, request);
        answers_.append(answer.json).push_back('\n');
        if (answer.error.empty()) return;
        status_ = Status::failed;
        // A program that never reads our standard error would otherwise block us once its pipe is full.
        constexpr int most_told = 20;
        if (++faults_ <= most_told)
            console_.report({Severity::error, "query", answer.error, {"<stdin>", line_number_}});
    }

    QuerySession session_;
    Console& console_;
    std::string line_, answers_;
    int line_number_ = 0, faults_ = 0;
    Status status_ = Status::done;
};

}  // namespace

Status run_query(const Arguments& arguments, Console& console) {
    if (arguments.inputs.size() != 1 || is_standard_stream(arguments.inputs[0]))
        refuse_usage({"query takes one level, from a file", "the requests come on standard input"});
    std::vector<Diagnostic> warnings;
    const runtime::WorldData world =
        load_world(arguments.inputs[0], arguments.options.read, arguments.options.bake, warnings);
    for (const Diagnostic& warning : warnings) console.report(warning);
    return Conversation(world_of(world, arguments.inputs[0]), console).run();
}

}  // namespace splinebake::cli
