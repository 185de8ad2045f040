#include "exact.hpp"

#include <array>

namespace splinebake::runtime {
namespace {

/// A sum held without error, as parts that do not overlap, smallest first.
class Expansion {
public:
    void add_product(double a, double b) {
        const double rounded = a * b;
        add(std::fma(a, b, -rounded));
        add(rounded);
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

    std::array<double, 16> parts_{};
    std::size_t size_ = 0;
};

}  // namespace

int exact_cross_sign(Point a, Point b, Point c, Point d) {
    Expansion sum;
    for (const Point first : {b, a * -1}) {
        for (const Point second : {d, c * -1}) {
            sum.add_product(first.x, second.y);
            sum.add_product(-first.y, second.x);
        }
    }
    return sum.sign();
}

}  // namespace splinebake::runtime
