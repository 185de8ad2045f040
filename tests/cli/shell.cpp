#include "cli/shell.hpp"

#include <sys/wait.h>

#include "platform/files.hpp"

namespace splinebake::test {

namespace fs = std::filesystem;

void Shell::SetUp() {
    std::string pattern = (fs::temp_directory_path() / "splinebake-test-XXXXXX").string();
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    root_ = pattern;
    fs::create_directories(root_ / "work");
    fs::create_directories(root_ / "bin");
    // tests/ports names the program of another system.
    const char* port = std::getenv("SPLINEBAKE");
    fs::create_symlink(port != nullptr ? port : SPLINEBAKE_PROGRAM, root_ / "bin/splinebake");
    fs::copy(SPLINEBAKE_SOURCE_DIR "/fixtures", root_ / "work/fixtures", fs::copy_options::recursive);
}

void Shell::TearDown() { fs::remove_all(root_); }

Ran Shell::run(const std::string& command) const {
    write("../script", command);
    const std::string line = "cd '" + root_.string() +
                             "/work' && SPLINEBAKE_CACHE=../cache PATH=\"$PWD/../bin:" SPLINEBAKE_EXAMPLES
                             ":$PATH\" sh ../script >../out 2>../err </dev/null";
    const int result = std::system(line.c_str());
    return {WIFEXITED(result) ? WEXITSTATUS(result) : -1, read("../out"), read("../err")};
}

void Shell::write(const std::string& name, const std::string& text) const { write_file(root_ / "work" / name, text); }

std::string Shell::read(const std::string& name) const { return read_file(root_ / "work" / name, 1 << 30); }

bool Shell::exists(const std::string& name) const { return fs::exists(root_ / "work" / name); }

}  // namespace splinebake::test
