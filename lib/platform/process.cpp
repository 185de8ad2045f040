#include "platform/process.hpp"

#include <algorithm>
#include <thread>

#include "platform/environment.hpp"
#include "platform/node_host.hpp"
#include "text/paths.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// shellapi.h needs windows.h first.
#include <shellapi.h>
#include <shlwapi.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace splinebake {

#ifdef _WIN32
namespace {

UINT earlier_code_page = 0;

void restore_code_page() { SetConsoleOutputCP(earlier_code_page); }

BOOL WINAPI restore_code_page_on_break(DWORD /*event*/) {
    restore_code_page();
    return FALSE;
}

void prepare_streams() {
    DWORD mode = 0;
    // At a console, Ctrl-Z must still end the input.
    if (GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode) == 0) _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
    _setmode(2, _O_BINARY);
    // The code page belongs to the console, which outlives us.
    earlier_code_page = GetConsoleOutputCP();
    if (earlier_code_page == CP_UTF8 || SetConsoleOutputCP(CP_UTF8) == 0) return;
    std::atexit(restore_code_page);
    SetConsoleCtrlHandler(restore_code_page_on_break, TRUE);
}

std::string utf8_of(const std::wstring& wide) {
    const int length = static_cast<int>(wide.size());
    std::string text(3 * wide.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), length, text.data(), 3 * length, nullptr, nullptr));
    return text;
}

/// As a POSIX shell does, this leaves out hidden files, and keeps a word that matches nothing.
std::vector<std::string> expanded(const std::wstring& word) {
    std::vector<std::string> matches;
    WIN32_FIND_DATAW found;
    const HANDLE search =
        word.find_first_of(L"*?") == std::wstring::npos ? INVALID_HANDLE_VALUE : FindFirstFileW(word.c_str(), &found);
    if (search != INVALID_HANDLE_VALUE) {
        const std::wstring folder = word.substr(0, word.find_last_of(L"/\\:") + 1);
        do {
            // The search goes by short names too, and that of level.svgz ends in .SVG.
            if (found.cFileName[0] != L'.' && PathMatchSpecW(found.cFileName, word.c_str() + folder.size()) != 0)
                matches.push_back(utf8_of(folder + found.cFileName));
        } while (FindNextFileW(search, &found) != 0);
        FindClose(search);
    }
    std::sort(matches.begin(), matches.end());
    return matches.empty() ? std::vector{utf8_of(word)} : matches;
}

}  // namespace

std::vector<std::string> start_process(int argc, char** /*argv*/) {
    prepare_streams();
    // The narrow arguments have lost whatever the user's code page lacks.
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &argc);
    if (wide == nullptr) throw std::bad_alloc();
    std::vector<std::string> words;
    for (int index = 1; index < argc; ++index) {
        for (std::string& word : expanded(wide[index])) words.push_back(std::move(word));
    }
    LocalFree(wide);
    return words;
}

std::vector<std::string> own_command() {
    std::wstring path(1 << 15, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return {utf8_of(path)};
}

std::filesystem::path environment_path(const char* name) {
    const wchar_t* value = _wgetenv(std::filesystem::path(name).c_str());
    return value == nullptr ? L"" : value;
}

System running_system() { return System::windows; }

#elif defined(__EMSCRIPTEN__)

std::vector<std::string> start_process(int argc, char** argv) {
    if (running_system() == System::windows) use_windows_paths();
    return {argv + 1, argv + argc};
}

std::vector<std::string> own_command() { return emscripten::vecFromJSArray<std::string>(node_host()["command"]); }

std::filesystem::path environment_path(const char* name) {
    return path_from_utf8(node_host().call<std::string>("variable", std::string(name)));
}

System running_system() {
    const auto name = node_host()["platform"].as<std::string>();
    return name == "win32" ? System::windows : name == "darwin" ? System::macos : System::other;
}

#else

namespace {

std::string started_as;

}  // namespace

std::vector<std::string> start_process(int argc, char** argv) {
    if (argc == 0) return {};
    started_as = argv[0];
    return {argv + 1, argv + argc};
}

std::vector<std::string> own_command() {
    std::error_code unknown;
#ifdef __APPLE__
    std::string link(4096, '\0');
    auto size = static_cast<std::uint32_t>(link.size());
    _NSGetExecutablePath(link.data(), &size);
    const std::filesystem::path path = std::filesystem::canonical(link.c_str(), unknown);
#else
    const std::filesystem::path path = std::filesystem::canonical("/proc/self/exe", unknown);
#endif
    return {unknown ? started_as : to_utf8(path)};
}

std::filesystem::path environment_path(const char* name) { return environment_variable(name); }

System running_system() {
#ifdef __APPLE__
    return System::macos;
#else
    return System::other;
#endif
}

#endif

void pause_for(std::chrono::milliseconds time) {
#ifdef __EMSCRIPTEN__
    // Emscripten's own sleep keeps a core busy.
    node_host().call<void>("pause", static_cast<double>(time.count()));
#else
    std::this_thread::sleep_for(time);
#endif
}

}  // namespace splinebake
