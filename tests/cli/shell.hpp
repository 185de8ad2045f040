#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

namespace splinebake::test {

struct Ran {
    int status = 0;
    std::string out, err;
};

/// Runs the program as a user would: from a shell, in a fresh folder that holds only a copy of `fixtures`.
class Shell : public ::testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    /// `splinebake` and the example programs are on the PATH.
    Ran run(const std::string& command) const;
    void write(const std::string& name, const std::string& text) const;
    std::string read(const std::string& name) const;
    bool exists(const std::string& name) const;

private:
    std::filesystem::path root_;
};

/// For EXPECT_PRED2.
inline bool contains(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

}  // namespace splinebake::test
