#pragma once

#include <cstdint>
#include <cstdlib>

#include "geometry/vec2.hpp"

namespace splinebake::test {

/// SplitMix64. The standard distributions differ between libraries, and a seed must mean one case everywhere.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }
    /// From `low` to `high`, both included.
    int integer(int low, int high) { return low + static_cast<int>(next() % static_cast<unsigned>(high - low + 1)); }
    double real(double low, double high) { return low + (high - low) * static_cast<double>(next() >> 11) * 0x1p-53; }
    bool chance(double probability) { return real(0, 1) < probability; }
    Vec2 point(double low, double high) { return {real(low, high), real(low, high)}; }

private:
    std::uint64_t state_;
};

/// How many seeds a property test tries: SPLINEBAKE_CASES if that is set, for a long run.
inline int case_count(int usual) {
    const char* wanted = std::getenv("SPLINEBAKE_CASES");
    return wanted == nullptr ? usual : std::atoi(wanted);
}

/// For cases that take seconds each with no optimisation, as under the sanitizers.
inline int costly_case_count(int usual) {
#ifdef NDEBUG
    return case_count(usual);
#else
    return case_count(usual / 3);
#endif
}

}  // namespace splinebake::test
