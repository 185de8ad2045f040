#pragma once

#include <array>
#include <cstdint>

#include "../point.hpp"

namespace splinebake::runtime::crowd {

/// How far a step must go in a direction at least: 0 or less, so standing still is always allowed.
struct Limit {
    enum Source : std::uint8_t { wall, leader, follower };

    Point direction;
    double least;
    Source source;
};

/// The tightest few of the limits that it is given.
class Limits {
public:
    void add(const Limit& limit) {
        if (count_ == limits_.size() && limit.least <= limits_.back().least) return;
        std::size_t place = count_ < limits_.size() ? count_++ : count_ - 1;
        for (; place > 0 && limits_[place - 1].least < limit.least; --place) limits_[place] = limits_[place - 1];
        limits_[place] = limit;
    }
    void drop_followers() {
        const auto is_follower = [](const Limit& limit) { return limit.source == Limit::follower; };
        count_ = static_cast<std::size_t>(std::remove_if(limits_.data(), limits_.data() + count_, is_follower) -
                                          limits_.data());
    }
    /// Tightest first.
    std::span<const Limit> all() const { return std::span(limits_).first(count_); }

private:
    std::array<Limit, 8> limits_;
    std::size_t count_ = 0;
};

/// The step nearest to `wanted` that keeps all the limits and is no longer than `longest`, which `wanted` is not.
/// When a limit is broken, the best step lies on its line (van den Berg and others, "Reciprocal n-body collision
/// avoidance", 2011).
inline Point nearest_step(Point wanted, double longest, std::span<const Limit> limits) {
    Point step = wanted;
    for (std::size_t i = 0; i < limits.size(); ++i) {
        const auto [direction, least, source] = limits[i];
        if (dot(step, direction) >= least) continue;
        const Point foot = direction * least, along = turned_left(direction);
        double high = std::sqrt(std::max(longest * longest - least * least, 0.0)), low = -high;
        for (const Limit& earlier : limits.first(i)) {
            const double gain = dot(along, earlier.direction), lack = earlier.least - dot(foot, earlier.direction);
            if (gain > 1e-9) low = std::max(low, lack / gain);
            if (gain < -1e-9) high = std::min(high, lack / gain);
        }
        step = foot + along * std::min(std::max(dot(wanted, along), low), high);
    }
    return step;
}

}  // namespace splinebake::runtime::crowd
