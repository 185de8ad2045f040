#include "exact.hpp"

#include <array>

namespace splinebake::runtime {
namespace {

/// The rounded difference of two numbers, and what rounding lost.
using Difference = std::array<double, 2>;

Difference difference(double a, double b) {
    const double rounded = a - b;
    const double share = a - rounded;
    return {rounded, (a - (rounded + share)) + (share - b)};
}

/// A sum held without error, as parts that do not overlap, smallest first. It takes up to `Terms` numbers.
template <std::size_t Terms>
class Expansion {
public:
    void add_product(double a, double b) {
        const double rounded = a * b;
        add(std::fma(a, b, -rounded));
        add(rounded);
    }

    /// Adds `value` times the factors, each of which is the sum of two numbers.
    void add_product(double value, std::span<const Difference> factors) {
        if (value == 0) return;
        if (factors.empty()) return add(value);
        for (const double part : factors[0]) {
            const double rounded = value * part;
            add_product(rounded, factors.subspan(1));
            add_product(std::fma(value, part, -rounded), factors.subspan(1));
        }
    }

    int sign() const { return size_ == 0 ? 0 : parts_[size_ - 1] > 0 ? 1 : -1; }

private:
    void add(double carry) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < size_; ++i) {
            const double sum = carry + parts_[i];
            const double share = sum - carry;
            const double lost = (carry - (sum - share)) + (parts_[i] - share);
            if (lost != 0) parts_[kept++] = lost;
            carry = sum;
        }
        if (carry != 0) parts_[kept++] = carry;
        size_ = kept;
    }

    std::array<double, Terms> parts_;
    std::size_t size_ = 0;
};

}  // namespace

int exact_cross_sign(Point a, Point b, Point c, Point d) {
    Expansion<16> sum;
    for (const Point first : {b, a * -1}) {
        for (const Point second : {d, c * -1}) {
            sum.add_product(first.x, second.y);
            sum.add_product(-first.y, second.x);
        }
    }
    return sum.sign();
}

int exact_circle_sign(Point a, Point b, Point c, Point p) {
    // Twelve products, each of four factors of two parts, and each of three roundings doubles the parts.
    Expansion<12 * 16 * 8> sum;
    std::array<std::array<Difference, 2>, 3> corners;
    for (std::size_t i = 0; const Point corner : {a, b, c})
        corners[i++] = {difference(corner.x, p.x), difference(corner.y, p.y)};
    for (std::size_t i = 0; i < 3; ++i) {
        const auto& second = corners[(i + 1) % 3];
        const auto& third = corners[(i + 2) % 3];
        for (const Difference& axis : corners[i]) {
            sum.add_product(1, std::array{axis, axis, second[0], third[1]});
            sum.add_product(-1, std::array{axis, axis, second[1], third[0]});
        }
    }
    return sum.sign();
}

}  // namespace splinebake::runtime
