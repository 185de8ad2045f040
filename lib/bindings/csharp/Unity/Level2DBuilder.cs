#if UNITY_2021_2_OR_NEWER
using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEngine;

namespace Splinebake
{
    /// <summary>Makes the objects of a .level2d. Both count in metres, with y upwards.</summary>
    public sealed class Level2DBuilder
    {
        /// <summary>Degrees. A one-way ledge holds what touches it where it is no steeper than half of this.</summary>
        private const float LedgeArc = 120;

        private readonly JObject level;
        private readonly GameObject root;
        private readonly Action<string, UnityEngine.Object> keep;
        private readonly List<GameObject> bodies = new(), triggers = new();
        private readonly Dictionary<(float, float), PhysicsMaterial2D> substances = new();

        private Level2DBuilder(JObject level, string name, Action<string, UnityEngine.Object> keep) =>
            (this.level, root, this.keep) = (level, new GameObject(name), keep);

        /// <param name="keep">Takes each mesh, material and texture, with a name that is the same at each import.</param>
        public static GameObject Build(string text, string name, Action<string, UnityEngine.Object> keep = null)
        {
            var level = JObject.Parse(text);
            if (level["drawings"] == null) throw new FormatException("this is no 2D level; bake it with -o NAME.level2d");
            if ((int)level["version"] > 2) throw new FormatException("the level is from a later splinebake; upgrade this package");
            return new Level2DBuilder(level, name, keep ?? ((_, _) => { })).Build();
        }

        internal static Vector2 PointOf(JToken point) => point == null ? Vector2.zero : new Vector2((float)point[0], (float)point[1]);

        private GameObject Build()
        {
            root.AddComponent<SplinebakeThings>();
            AddWalls();
            foreach (var body in level["bodies"]) bodies.Add(AddBody(body));
            foreach (var (facts, body) in level["bodies"].Zip(bodies, (facts, body) => (facts, body)).Where(each => each.facts["hingeTo"] != null))
            {
                var hinge = body.AddComponent<HingeJoint2D>();
                hinge.anchor = Vector2.zero;
                hinge.connectedBody = facts["hingeBody"] == null ? null : bodies[(int)facts["hingeBody"]].GetComponent<Rigidbody2D>();
                // With no body at its other end, that setting would let it through every wall.
                hinge.enableCollision = facts["hingeBody"] == null;
            }
            foreach (var facts in level["triggers"])
            {
                triggers.Add(AddThing(facts, (string)facts["role"] == "pickup" ? ThingKind.Pickup : ThingKind.Trigger, facts["position"], facts["body"]));
                foreach (var collider in AddSolid(facts, triggers[^1])) collider.isTrigger = true;
            }
            foreach (var facts in level["markers"])
                AddThing(facts, ThingKind.Marker, facts["position"], facts["body"]).transform.localEulerAngles = new Vector3(0, 0, (float?)facts["rotation"] ?? 0);
            new Level2DPainter(level, keep).Paint(sprite =>
                sprite["pickup"] != null ? triggers[(int)sprite["pickup"]] : sprite["body"] != null ? bodies[(int)sprite["body"]] : root);
            return root;
        }

        private GameObject AddThing(JToken facts, ThingKind kind, JToken position, JToken carrier)
        {
            var made = new GameObject((string)facts["name"]);
            made.transform.position = PointOf(position);
            made.transform.SetParent((carrier == null ? root : bodies[(int)carrier]).transform);
            SplinebakeThing.Add(made, kind, facts, facts["properties"]);
            return made;
        }

        /// <summary>Unity mixes two frictions as the root of their product. With this, the usual one leaves ours as it is.</summary>
        private PhysicsMaterial2D SubstanceOf(JToken surface)
        {
            var (friction, bounce) = Substance.Of(level["surfaces"][(int)surface]["properties"]);
            if (substances.TryGetValue((friction, bounce), out var known)) return known;
            var made = new PhysicsMaterial2D { friction = friction * friction / Substance.UsualFriction, bounciness = bounce };
            keep($"substance {substances.Count}", made);
            return substances[(friction, bounce)] = made;
        }

        /// <summary>An edge collider has one material, so a loop is cut where its surface changes.</summary>
        private void AddWalls()
        {
            var holders = new Dictionary<int, GameObject>();
            foreach (var (loop, names) in level["walls"].Zip(level["wallSurfaces"], (loop, names) => (loop, names)))
            {
                var (points, surfaces) = (loop.Select(PointOf).ToArray(), names.Values<int>().ToArray());
                Vector2 At(int index) => points[(index + points.Length) % points.Length];
                for (int start = 0, end = 0; start < points.Length; start = end)
                {
                    while (end < points.Length && surfaces[end] == surfaces[start]) ++end;
                    if (!holders.TryGetValue(surfaces[start], out var holder))
                        holder = holders[surfaces[start]] = AddThing(level["surfaces"][surfaces[start]], ThingKind.Collider, null, null);
                    var edges = holder.AddComponent<EdgeCollider2D>();
                    edges.points = Enumerable.Range(start, end - start + 1).Select(At).ToArray();
                    (edges.useAdjacentStartPoint, edges.adjacentStartPoint) = (true, At(start - 1));
                    (edges.useAdjacentEndPoint, edges.adjacentEndPoint) = (true, At(end + 1));
                    edges.sharedMaterial = SubstanceOf(names[start]);
                }
            }
        }

        private List<Collider2D> AddSolid(JToken facts, GameObject holder)
        {
            Vector2 Local(JToken point) => holder.transform.InverseTransformPoint(PointOf(point));
            var surfaces = facts["convexSurfaces"];
            var made = new List<Collider2D>();
            void Dress(Collider2D collider, int surface)
            {
                made.Add(collider);
                if (surfaces == null) return;
                collider.sharedMaterial = SubstanceOf(surface);
                if ((string)facts["bodyType"] == "dynamic") collider.density = Substance.DensityOf(level["surfaces"][surface]["properties"]);
            }
            if (facts["circle"] is { } round)
            {
                var circle = holder.AddComponent<CircleCollider2D>();
                (circle.offset, circle.radius) = (Local(round["center"]), (float)round["radius"]);
                Dress(circle, (int?)surfaces?[0] ?? 0);
                return made;
            }
            foreach (var pieces in facts["convex"].Select((piece, index) => (piece, index)).GroupBy(each => (int?)surfaces?[each.index] ?? 0, each => each.piece))
            {
                var polygon = holder.AddComponent<PolygonCollider2D>();
                polygon.pathCount = pieces.Count();
                foreach (var (piece, index) in pieces.Select((piece, index) => (piece, index))) polygon.SetPath(index, piece.Select(Local).ToArray());
                Dress(polygon, pieces.Key);
            }
            return made;
        }

        private GameObject AddBody(JToken facts)
        {
            var made = AddThing(facts, ThingKind.Body, facts["pivot"], facts["carrier"]);
            var type = (string)facts["bodyType"];
            var body = made.AddComponent<Rigidbody2D>();
            body.bodyType = type == "dynamic" ? RigidbodyType2D.Dynamic : RigidbodyType2D.Kinematic;
            body.useAutoMass = type == "dynamic" && facts["convex"].Any();
            body.gravityScale = (string)level["plane"] == "xz" ? 0 : 1;
            if (type == "dynamic" || facts["followRoute"] != null) body.interpolation = RigidbodyInterpolation2D.Interpolate;
            foreach (var collider in AddSolid(facts, made)) collider.usedByEffector = type == "one-way";
            if (type == "one-way")
            {
                var effector = made.AddComponent<PlatformEffector2D>();
                (effector.useOneWay, effector.useOneWayGrouping, effector.surfaceArc) = (true, true, LedgeArc);
            }
            if (facts["followRoute"] != null)
            {
                var route = level["routes"].First(each => (string)each["name"] == (string)facts["followRoute"]);
                SplinebakeFollower.Add(made, facts, route, point => PointOf(point));
            }
            return made;
        }
    }
}
#endif
