#include "ribbon/dashes.hpp"

#include <numeric>

namespace splinebake {
namespace {

/// Cuts stretches out of a polyline, each further along than the last.
class Cutter {
public:
    explicit Cutter(const Polyline& polyline) : samples_(polyline.samples), slack_(polyline.length * 1e-12) {
        if (!polyline.closed) return;
        samples_.push_back(samples_.front());
        samples_.back().distance = polyline.length;
    }

    Polyline cut(double from, double to) {
        while (has_next() && samples_[at_ + 1].distance <= from + slack_) ++at_;
        Polyline part{.samples = {between(from)}, .length = to - from};
        if (to - from <= slack_) return part;
        while (has_next() && samples_[at_ + 1].distance < to - slack_) part.samples.push_back(samples_[++at_]);
        part.samples.push_back(between(to));
        return part;
    }

private:
    bool has_next() const { return at_ + 2 < samples_.size(); }

    Sample between(double distance) const {
        const Sample& a = samples_[at_];
        const Sample& b = samples_[at_ + 1];
        const double span = b.distance - a.distance;
        const double t = span > 0 ? std::clamp((distance - a.distance) / span, 0.0, 1.0) : 0;
        const Vec2 direction = a.leaving == b.arriving ? a.leaving : normalized(lerp(a.leaving, b.arriving, t));
        const auto width = static_cast<float>(lerp(a.leaving_width, b.width, t));
        const auto z = static_cast<float>(lerp(a.z, b.z, t));
        return {lerp(a.position, b.position, t), direction, direction, distance, width, width, z};
    }

    std::vector<Sample> samples_;
    double slack_;  ///< Keeps a dash that ends on a corner from turning it because of rounding.
    std::size_t at_ = 0;
};

/// A dash that runs through the start of a closed line is one dash, with a join there.
void join_across_start(const Polyline& polyline, std::vector<Polyline>& parts) {
    Polyline& last = parts.back();
    last.samples.back() = polyline.samples.front();
    last.samples.back().distance = polyline.length;
    for (Sample sample : std::span(parts.front().samples).subspan(1)) {
        sample.distance += polyline.length;
        last.samples.push_back(sample);
    }
    last.length += parts.front().length;
    parts.erase(parts.begin());
}

}  // namespace

std::vector<Polyline> dash(const Polyline& polyline, std::span<const double> pattern, double offset) {
    if (polyline.samples.size() < 2) return {polyline};
    const double period = std::accumulate(pattern.begin(), pattern.end(), 0.0);
    Cutter cutter(polyline);
    std::vector<Polyline> parts;
    double from = -std::fmod(offset, period);
    if (from > 0) from -= period;
    for (std::size_t index = 0; from < polyline.length; index = (index + 2) % pattern.size()) {
        const double to = from + pattern[index];
        if (from <= 0 && to >= polyline.length) return {polyline};
        if (to > 0 || from == 0) parts.push_back(cutter.cut(std::max(from, 0.0), std::min(to, polyline.length)));
        from = to + pattern[index + 1];
    }
    if (polyline.closed && parts.size() > 1 && parts.front().samples.size() > 1 && parts.back().samples.size() > 1 &&
        parts.front().samples.front().distance == 0 && parts.back().samples.back().distance == polyline.length) {
        join_across_start(polyline, parts);
    }
    return parts;
}

}  // namespace splinebake
