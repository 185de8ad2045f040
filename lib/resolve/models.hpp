#pragma once

#include "level/level.hpp"
#include "plan/item.hpp"

namespace splinebake {

/// Turns each model to the level's axes, so that it is written as it was made. Its line becomes the box round it.
void stand_models(Level& level, Plane plane);

/// Gives an item the model of its line.
void take_model(std::shared_ptr<const Model> model, Item& item);

}  // namespace splinebake
