#include "resolve/models.hpp"

#include "level/model.hpp"

namespace splinebake {

void stand_models(Level& level, Plane plane) {
    std::map<const Model*, std::pair<std::shared_ptr<const Model>, Box>> stood;
    for (Line& line : level.lines) {
        if (!line.model) continue;
        auto& [model, box] = stood[line.model.get()];
        if (!model) {
            model = plane == Plane::xy
                        ? line.model
                        : std::make_shared<const Model>(line.model->moved({{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}));
            box = model->box();
        }
        const double z = z_range(line.path).low.x;
        raise(line.path = rectangle(box), z);
        line.fill = Fill{model->pieces[0].material.color};
    }
    for (Line& line : level.lines) line.model = line.model ? stood[line.model.get()].first : nullptr;
}

void take_model(std::shared_ptr<const Model> model, Item& item) {
    Heights span{HUGE_VAL, -HUGE_VAL};
    for (const Model::Piece& piece : model->pieces) {
        for (const std::array<float, 3>& place : piece.positions)
            span = {std::min<double>(span.bottom, place[2]), std::max<double>(span.top, place[2])};
    }
    for (Coating& coating : item.look) coating.figure.span = span;
    if (item.solid) item.solid->figure.span = span;
    item.model = std::move(model);
}

}  // namespace splinebake
