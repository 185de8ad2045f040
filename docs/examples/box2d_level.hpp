// Builds a level in Box2D 2.4 from its outline file: walls, ice, ledges, lifts, crates, hinges, doors and triggers.
#pragma once

#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <list>
#include <nlohmann/json.hpp>
#include <set>
#include <vector>

class Box2dLevel : public b2ContactListener {
public:
    using Json = nlohmann::json;

    /// A body, a trigger or a pickup. `facts` is its entry in the file.
    struct Thing {
        const Json* facts;
        b2Body* body;
        b2Body* carrier;
        b2Vec2 rest;  ///< Where it was drawn, as its carrier sees it.
    };
    std::list<Thing> bodies;
    std::list<Thing> triggers;

    Box2dLevel(b2World& world, Json outline) : world_(world), outline_(std::move(outline)) {
        world.SetContactListener(this);
        const b2BodyDef definition;
        b2Body* ground = world.CreateBody(&definition);
        for (std::size_t loop = 0; loop < outline_["walls"].size(); ++loop)
            add_edges(*ground, outline_["walls"][loop], outline_["wallSurfaces"][loop]);
        for (const Json& facts : outline_["bodies"]) add_body(facts);
        for (const Thing& thing : bodies) {
            if (!thing.facts->contains("hingeTo")) continue;
            b2Body* other = body_at(*thing.facts, "hingeBody");
            b2RevoluteJointDef hinge;
            hinge.Initialize(other != nullptr ? other : ground, thing.body, thing.body->GetPosition());
            hinge.collideConnected = other == nullptr;
            world.CreateJoint(&hinge);
        }
        for (const Json& facts : outline_["triggers"])
            add_solid(triggers.emplace_back(thing_of(facts, b2_kinematicBody, "position", "body")), true);
    }

    /// Call it in place of b2World::Step.
    void step(float seconds) {
        time_ += seconds;
        for (const std::list<Thing>* things : {&bodies, &triggers}) {
            for (const Thing& thing : *things) drive(thing, seconds);
        }
        world_.Step(seconds, 8, 3);
    }

    void set_door(const std::string& name, bool is_open) {
        for (const Thing& door : bodies) {
            if (door.facts->at("bodyType") != "door" || door.facts->at("name") != name) continue;
            for (b2ContactEdge* edge = door.body->GetContactList(); edge != nullptr; edge = edge->next)
                edge->other->SetAwake(true);
            door.body->SetEnabled(!is_open);
        }
    }

    /// The triggers and pickups that a body is in. To remove one, disable its body.
    std::vector<Thing*> touching(const b2Body& player) {
        std::vector<Thing*> found;
        for (Thing& trigger : triggers) {
            const b2ContactEdge* edge = trigger.body->GetContactList();
            while (edge != nullptr && !(edge->other == &player && edge->contact->IsTouching())) edge = edge->next;
            if (edge != nullptr) found.push_back(&trigger);
        }
        return found;
    }

private:
    static b2Vec2 point_of(const Json& point) { return {point[0], point[1]}; }

    b2FixtureDef fixture_of(const b2Shape& shape, std::size_t surface) const {
        const Json& properties = outline_["surfaces"][surface]["properties"];
        const auto number = [&](const char* key, float usual) {
            return properties.contains(key) && properties[key].is_number() ? properties[key].get<float>() : usual;
        };
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.friction = number("friction", 0.6F);
        fixture.restitution = number("restitution", 0);
        fixture.density = number("density", 1);
        return fixture;
    }

    /// A chain has one friction. Edges that know their neighbours are as smooth, and each has its own.
    void add_edges(b2Body& ground, const Json& loop, const Json& surfaces) const {
        const auto at = [&](std::size_t index) { return point_of(loop[index % loop.size()]); };
        for (std::size_t index = 0; index < loop.size(); ++index) {
            b2EdgeShape edge;
            edge.SetOneSided(at(index + loop.size() - 1), at(index), at(index + 1), at(index + 2));
            const b2FixtureDef fixture = fixture_of(edge, surfaces[index]);
            ground.CreateFixture(&fixture);
        }
    }

    void add_solid(const Thing& thing, bool is_sensor) const {
        const Json& facts = *thing.facts;
        const auto add = [&](const b2Shape& shape, std::size_t piece) {
            b2FixtureDef fixture = is_sensor ? b2FixtureDef() : fixture_of(shape, facts["convexSurfaces"][piece]);
            fixture.shape = &shape;
            fixture.isSensor = is_sensor;
            thing.body->CreateFixture(&fixture);
        };
        if (facts.contains("circle")) {
            b2CircleShape circle;
            circle.m_p = thing.body->GetLocalPoint(point_of(facts["circle"]["center"]));
            circle.m_radius = facts["circle"]["radius"];
            return add(circle, 0);
        }
        for (std::size_t piece = 0; piece < facts["convex"].size(); ++piece) {
            std::vector<b2Vec2> corners;
            for (const Json& point : facts["convex"][piece])
                corners.push_back(thing.body->GetLocalPoint(point_of(point)));
            b2PolygonShape polygon;
            polygon.Set(corners.data(), static_cast<int>(corners.size()));
            add(polygon, piece);
        }
    }

    b2Body* body_at(const Json& facts, const char* key) const {
        return facts.contains(key) ? by_number_[facts[key]] : nullptr;
    }

    Thing thing_of(const Json& facts, b2BodyType type, const char* place, const char* carrier_key) {
        b2BodyDef definition;
        definition.type = type;
        definition.position = point_of(facts[place]);
        b2Body* carrier = body_at(facts, carrier_key);
        return {&facts, world_.CreateBody(&definition), carrier,
                carrier != nullptr ? carrier->GetLocalPoint(definition.position) : definition.position};
    }

    void add_body(const Json& facts) {
        const b2BodyType type = facts["bodyType"] == "dynamic" ? b2_dynamicBody : b2_kinematicBody;
        const Thing& thing = bodies.emplace_back(thing_of(facts, type, "pivot", "carrier"));
        by_number_.push_back(thing.body);
        add_solid(thing, false);
        if (facts["bodyType"] == "one-way") ledges_.insert(thing.body);
    }

    /// Each row of a timetable is [seconds, x, y].
    b2Vec2 place_on(const Json& stops) const {
        const double time = std::fmod(time_, stops.back()[0].get<double>());
        const auto next =
            std::partition_point(stops.begin() + 1, stops.end() - 1, [&](const Json& stop) { return stop[0] <= time; });
        const auto from = (next - 1)->get<std::vector<float>>();
        const auto to = next->get<std::vector<float>>();
        const float share = (static_cast<float>(time) - from[0]) / (to[0] - from[0]);
        return {from[1] + share * (to[1] - from[1]), from[2] + share * (to[2] - from[2])};
    }

    /// By velocity, so that friction carries its load along.
    void drive(const Thing& thing, float seconds) const {
        const bool has_route = thing.facts->contains("timetable");
        if (!has_route && thing.carrier == nullptr) return;
        b2Vec2 place = thing.rest;
        if (has_route) place += place_on(thing.facts->at("timetable")) - point_of(thing.facts->at("pivot"));
        if (thing.carrier != nullptr) {
            place =
                thing.carrier->GetWorldPoint(place) + seconds * thing.carrier->GetLinearVelocityFromLocalPoint(place);
            thing.body->SetAngularVelocity((thing.carrier->GetAngle() - thing.body->GetAngle()) / seconds);
        }
        thing.body->SetLinearVelocity(1 / seconds * (place - thing.body->GetPosition()));
    }

    /// A ledge and another body, or two nulls.
    std::pair<b2Body*, b2Body*> ledge_and_guest(b2Contact& contact) const {
        b2Body* one = contact.GetFixtureA()->GetBody();
        b2Body* other = contact.GetFixtureB()->GetBody();
        if (ledges_.contains(one)) return {one, other};
        return ledges_.contains(other) ? std::pair(other, one) : std::pair<b2Body*, b2Body*>();
    }

    void PreSolve(b2Contact* contact, const b2Manifold* /*earlier*/) override {
        // Box2D would mix two frictions, and ice would then be half rock.
        contact->SetFriction(std::min(contact->GetFixtureA()->GetFriction(), contact->GetFixtureB()->GetFriction()));
        const auto [ledge, guest] = ledge_and_guest(*contact);
        if (ledge == nullptr) return;
        b2WorldManifold touch{};
        contact->GetWorldManifold(&touch);
        const float upward = contact->GetFixtureA()->GetBody() == ledge ? touch.normal.y : -touch.normal.y;
        // What has begun to pass through a ledge goes on doing so until it is clear.
        const bool holds = upward > 0.5F && touch.separations[0] > -0.05F;
        if (!holds) passing_.insert(contact);
        if (passing_.contains(contact) && !(holds && guest->GetLinearVelocity().y <= ledge->GetLinearVelocity().y))
            contact->SetEnabled(false);
    }

    void EndContact(b2Contact* contact) override { passing_.erase(contact); }

    b2World& world_;
    const Json outline_;
    std::vector<b2Body*> by_number_;
    std::set<const b2Body*> ledges_;
    std::set<const b2Contact*> passing_;
    double time_ = 0;
};
