#include "bake/meshing.hpp"

#include <fmt/format.h>

#include <numeric>

#include "look/finisher.hpp"
#include "plan/blame.hpp"
#include "threads/parallel.hpp"

namespace splinebake {
namespace {

/// Past this, the meshes would not fit a GLB file's 4 GiB.
constexpr double max_samples = 32e6;
/// Samples. Less work than this is done before another thread has started.
constexpr double work_worth_a_thread = 4000;

std::vector<double> estimate_work(const std::vector<Mould>& moulds) {
    std::vector<double> work(moulds.size());
    parallel_for(work.size(), work.size() > 500 ? ThreadAllowance::threads() : 1,
                 [&](std::size_t index) { work[index] = Shaper(moulds[index]).estimate_work(); });
    if (std::accumulate(work.begin(), work.end(), 0.0) <= max_samples) return work;
    const Item& worst = *moulds[std::ranges::max_element(work) - work.begin()].item;
    throw InputError(worst.location, "limit",
                     {fmt::format("the level needs more than the limit of {:g} million samples, \"{}\" most of all",
                                  max_samples / 1e6, worst.name),
                      "use a larger tolerance, a lower resolution or longer dashes"});
}

/// Returns the one that the part had.
std::uint32_t give_own_mould(std::uint32_t part, Layout& layout, std::vector<Look>& looks) {
    std::uint32_t& mould = layout.parts[part].mould;
    if (layout.moulds[mould].uses == 1) return mould;
    --layout.moulds[mould].uses;
    layout.moulds.emplace_back(Mould(layout.moulds[mould])).uses = 1;
    looks.emplace_back();
    return std::exchange(mould, static_cast<std::uint32_t>(looks.size() - 1));
}

void give_own_mould(std::uint32_t part, Layout& layout, Meshes& meshes) {
    const std::uint32_t shared = give_own_mould(part, layout, meshes.looks);
    if (meshes.volumes.size() < meshes.looks.size()) meshes.volumes.push_back(Volume(meshes.volumes[shared]));
    meshes.tight_bends.resize(meshes.looks.size());
}

}  // namespace

Meshes mesh_moulds(const Layout& layout, const Storage& storage, bool wants_paint) {
    const std::vector<double> work = estimate_work(layout.moulds);
    Meshes meshes{std::vector<Look>(work.size()), std::vector<Volume>(work.size()),
                  std::vector<std::optional<Vec3>>(work.size())};
    struct Task {
        std::size_t mould;
        bool makes_look, makes_volume;
    };
    const auto make = [&](const Task& task) {
        Shaper shaper(layout.moulds[task.mould]);
        const Item& item = *shaper.mould().item;
        // A look and its volume may be made at once, so only one of them tells of a tight bend.
        std::optional<Vec3> untold;
        std::optional<Vec3>& bend = task.makes_volume == item.solid.has_value() || task.makes_look == task.makes_volume
                                        ? meshes.tight_bends[task.mould]
                                        : untold;
        // A line with no collider is still meshed, so that the level's size and emptiness are known.
        if (task.makes_look && (wants_paint || !item.solid)) meshes.looks[task.mould] = look_of(shaper, bend);
        if (task.makes_volume) meshes.volumes[task.mould] = volume_of(shaper, storage.pieces_of(item), bend);
    };
    std::vector<Task> tasks;
    const auto run = [&](unsigned threads) {
        parallel_for(tasks.size(), threads, [&](std::size_t task) {
            blaming(*layout.moulds[tasks[task].mould].item, [&] { make(tasks[task]); });
        });
        tasks.clear();
    };
    const auto add_halves = [&](double least, double most) {
        for (std::size_t mould = 0; mould < work.size(); ++mould) {
            if (work[mould] > least && work[mould] <= most)
                tasks.insert(tasks.end(), {{mould, false, true}, {mould, true, false}});
        }
    };

    // A line that is more than one thread's share has all threads. Other long ones go next, so that no thread is
    // left with one at the end.
    const unsigned threads = ThreadAllowance::threads();
    const double total = std::accumulate(work.begin(), work.end(), 0.0);
    const double share = std::max(work_worth_a_thread, total / threads);
    add_halves(share, HUGE_VAL);
    run(threads);
    add_halves(work_worth_a_thread, share);
    for (std::size_t mould = 0; mould < work.size(); ++mould) {
        if (work[mould] <= work_worth_a_thread) tasks.push_back({mould, true, true});
    }
    run(total < work_worth_a_thread ? 1 : threads);
    return meshes;
}

void apply(std::vector<Refit> refits, Layout& layout, Meshes& meshes) {
    for (Refit& refit : refits) {
        give_own_mould(refit.part, layout, meshes);
        meshes.looks[layout.parts[refit.part].mould] = std::move(refit.look);
    }
}

void apply(road::Changes changes, Layout& layout, Meshes& meshes) {
    for (road::Remade& remade : changes.remade) {
        give_own_mould(remade.part, layout, meshes);
        meshes.looks[layout.parts[remade.part].mould] = std::move(remade.look);
        meshes.volumes[layout.parts[remade.part].mould] = std::move(remade.volume);
    }
    if (changes.is_dropped.empty()) return;
    std::size_t index = 0;
    for (const Part& part : std::exchange(layout.parts, {})) {
        if (changes.is_dropped[index++]) {
            --layout.moulds[part.mould].uses;
        } else {
            layout.parts.push_back(part);
        }
    }
}

void apply(std::vector<Refit> refits, Layout& layout, std::vector<Look>& looks) {
    const auto is_alike = [](const Visual& one, const Visual& other) {
        return one.mesh().positions == other.mesh().positions && one.mesh().triangles == other.mesh().triangles;
    };
    // Copies of a prefab are mostly cut alike, and can still share.
    std::map<std::uint32_t, std::uint32_t> latest;
    for (Refit& refit : refits) {
        std::uint32_t& mould = layout.parts[refit.part].mould;
        if (const auto known = latest.find(mould);
            known != latest.end() && std::ranges::equal(looks[known->second], refit.look, is_alike)) {
            --layout.moulds[mould].uses;
            ++layout.moulds[mould = known->second].uses;
            continue;
        }
        const std::uint32_t shared = give_own_mould(refit.part, layout, looks);
        looks[latest[shared] = mould] = std::move(refit.look);
    }
}

Box bounds_of(const Layout& layout, const std::vector<Look>& looks, const Solids& solids) {
    Box box;
    for (std::size_t index = 0; index < layout.parts.size(); ++index) {
        const Transform& to_level = layout.parts[index].to_level;
        const auto add = [&](const Box& own, const Sheet* sheet) {
            if (to_level.x_axis.y == 0 || to_level.x_axis.x == 0 || sheet == nullptr) return box.add(to_level.box(own));
            for (const GridPoint point : sheet->outline.points) box.add(to_level.point(sheet->grid.metres(point)));
        };
        add(box_of(solids.of_part(index)), known_footprint(solids.of_part(index)));
        for (const Visual& visual : looks[layout.parts[index].mould])
            add(visual.box(), visual.modelled() != nullptr ? nullptr : &visual.sheet());
    }
    return box;
}

}  // namespace splinebake
