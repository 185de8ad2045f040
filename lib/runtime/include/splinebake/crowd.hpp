#pragma once

#include "splinebake/world.hpp"

namespace splinebake::runtime {

using Agent = sb_agent;

/// Moves agents to their goals in a world, which it keeps alive. runtime.h says how.
class Crowd {
public:
    explicit Crowd(const World& world);
    Crowd(Crowd&&) noexcept;
    Crowd& operator=(Crowd&&) noexcept;
    ~Crowd();

    sb_status step(std::span<Agent> agents, double seconds) noexcept;

private:
    class State;

    std::unique_ptr<State> state_;
};

}  // namespace splinebake::runtime
