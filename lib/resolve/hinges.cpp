#include "resolve/hinges.hpp"

#include <fmt/format.h>

#include <set>

#include "formats/text/place.hpp"
#include "formats/text/spelling.hpp"
#include "text/strings.hpp"

namespace splinebake {
namespace {

[[noreturn]] void fail(const Level& level, const Hinge& hinge, std::string_view code, const Message& message) {
    const Mention& mention = hinge.motion->hinge_mention;
    (mention.file != nullptr ? formats::Place{mention.file, mention.line, mention.column} : formats::Place{&level.file})
        .fail(code, message);
}

/// Finds the nearest body of a name, so that each copy of a cart has its own wheels.
class BodyNames {
public:
    BodyNames(const Level& level, std::span<const Hinge> hinges, const Plan& plan) : level_(level) {
        for (const Hinge& hinge : hinges) is_static_[hinge.motion->hinge] = false;
        for (const Group& group : level.groups) add(group, static_cast<int>(&group - level.groups.data()), group.body);
        for (const Placement& placed : plan.placed) add(level.lines[placed.item], placed.group, placed.body);
    }

    int find(const Hinge& hinge) const {
        const std::string& name = hinge.motion->hinge;
        if (equals_any_case(name, hinge_to_level)) return no_body;
        for (int group = hinge.group;; group = level_.groups[group].parent) {
            if (const auto found = within_.find({group, name}); found != within_.end()) return found->second;
            if (group == no_group) break;
        }
        if (is_static_.at(name))
            fail(level_, hinge, "reference",
                 {fmt::format("hingeTo names {}, which is static", excerpt(name)), "hinge it to level",
                  "give that a bodyType"});
        fail(level_, hinge, "reference",
             {fmt::format("hingeTo names the unknown body {}", excerpt(name)),
              formats::suggestion(name, some_names_, "name a body, or level")});
    }

private:
    template <class Holder>
    void add(const Holder& holder, int innermost, int body) {
        constexpr std::size_t most_suggestions = 10'000;
        if (body != no_body && some_names_.size() < most_suggestions) some_names_.emplace_back(holder.name);
        for (const std::string_view name : {std::string_view(holder.name), std::string_view(holder.id)}) {
            const auto wanted = is_static_.find(name);
            if (wanted == is_static_.end()) continue;
            wanted->second = wanted->second || body == no_body;
            int group = innermost;
            while (body != no_body && within_.try_emplace({group, name}, body).second && group != no_group)
                group = level_.groups[group].parent;
        }
    }

    const Level& level_;
    std::map<std::string_view, bool> is_static_;              ///< For each name that is looked for.
    std::map<std::pair<int, std::string_view>, int> within_;  ///< The first body of a name within a group.
    std::vector<std::string_view> some_names_{hinge_to_level};
};

void refuse_cycles(const Level& level, std::span<const Hinge> hinges, const Plan& plan) {
    std::vector<const Hinge*> reached_from(plan.bodies.size());
    for (const Hinge& start : hinges) {
        auto body = static_cast<int>(start.body);
        for (; body != no_body && reached_from[body] == nullptr; body = plan.bodies[body].hinge.value_or(no_body))
            reached_from[body] = &start;
        if (body == no_body || reached_from[body] != &start) continue;
        const Hinge& hinge = *std::ranges::find(hinges, static_cast<std::size_t>(body), &Hinge::body);
        fail(level, hinge, "cycle",
             {fmt::format("{} is hinged to {}, which leads back to it", excerpt(plan.bodies[body].name),
                          excerpt(hinge.motion->hinge)),
              "remove one hingeTo", "hinge one body to level"});
    }
}

}  // namespace

void name_hinges_by_label(Level& level) {
    const auto for_each_holder = [&](auto visit) {
        std::ranges::for_each(level.groups, visit);
        std::ranges::for_each(level.lines, visit);
    };
    std::map<std::string, std::string> labels;  // By the ids that hinges name.
    for_each_holder([&](const auto& holder) {
        if (!holder.motion.hinge.empty()) labels[holder.motion.hinge];
    });
    if (labels.empty()) return;
    std::map<std::string_view, std::set<std::string_view>> ids;
    for_each_holder([&](const auto& holder) {
        ids[holder.name].insert(holder.id);
        if (const auto label = labels.find(holder.id); label != labels.end()) label->second = holder.name;
    });
    for_each_holder([&](auto& holder) {
        std::string& hinge = holder.motion.hinge;
        if (hinge.empty() || ids.contains(hinge) || equals_any_case(hinge, hinge_to_level)) return;
        const std::string& label = labels[hinge];
        if (!label.empty() && ids[label].size() == 1 && !equals_any_case(label, hinge_to_level)) hinge = label;
    });
}

void add_hinges(const Level& level, std::span<const Hinge> hinges, Plan& plan) {
    if (hinges.empty()) return;
    const BodyNames names(level, hinges, plan);
    for (const Hinge& hinge : hinges) plan.bodies[hinge.body].hinge = names.find(hinge);
    refuse_cycles(level, hinges, plan);
}

}  // namespace splinebake
