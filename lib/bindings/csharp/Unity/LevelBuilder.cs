#if UNITY_2021_2_OR_NEWER
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEngine;

namespace Splinebake
{
    /// <summary>Adds components to the objects that a glTF importer has made.</summary>
    internal sealed class LevelBuilder
    {
        private readonly SplinebakeLevel level;

        public LevelBuilder(SplinebakeLevel level) => this.level = level;

        public void Build(List<(GameObject Node, JToken Facts, JToken Properties)> nodes)
        {
            var routes = nodes.Select(node => node.Facts).Where(facts => (string)facts["kind"] == "route").ToDictionary(facts => (string)facts["name"]);
            var bodies = new Dictionary<int, Rigidbody>();
            foreach (var (node, facts, properties) in nodes)
            {
                var kind = (string)facts["kind"];
                var isPickup = (string)facts["role"] == "pickup";
                var isBody = kind == "group" && facts["body"] != null && facts["bodyType"] != null;
                if (kind is "collider" or "trigger" or "navmesh" && node.TryGetComponent(out MeshRenderer look)) look.enabled = false;
                if (kind is "collider" or "trigger") AddCollider(node, facts);
                if (isBody) bodies[(int)facts["body"]] = AddBody(node, facts);
                if (facts["followRoute"] != null)
                    SplinebakeFollower.Add(node, facts, routes[(string)facts["followRoute"]], point => ToParent(node, point));
                ThingKind? thing = kind switch
                {
                    "group" => isPickup ? ThingKind.Pickup : isBody ? ThingKind.Body : null,
                    // What a game finds from these is the pickup or the body above.
                    "trigger" => isPickup ? null : ThingKind.Trigger,
                    "collider" => facts["bodyType"] != null ? null : ThingKind.Collider,
                    "marker" => ThingKind.Marker,
                    "route" => ThingKind.Route,
                    _ => null,
                };
                if (thing is { } known) SplinebakeThing.Add(node, known, facts, properties);
                else if (isPickup) Inherit(node.GetComponentInParent<SplinebakeThing>(true), properties);
            }
            foreach (var (node, facts, _) in nodes.Where(node => node.Facts["hingeTo"] != null))
            {
                var hinge = node.AddComponent<HingeJoint>();
                hinge.anchor = Vector3.zero;
                hinge.axis = level.isFlat ? Vector3.up : Vector3.forward;
                hinge.connectedBody = bodies.GetValueOrDefault((int?)facts["hingeBody"] ?? -1);
            }
        }

        private static void Inherit(SplinebakeThing pickup, JToken properties)
        {
            var merged = (JObject)properties.DeepClone();
            merged.Merge(JObject.Parse(pickup.json));
            pickup.json = merged.ToString();
        }

        private static void AddCollider(GameObject node, JToken facts)
        {
            if (!node.TryGetComponent(out MeshFilter filter)) return;
            var isTrigger = (string)facts["kind"] == "trigger";
            var collider = node.AddComponent<MeshCollider>();
            collider.sharedMesh = filter.sharedMesh;
            collider.convex = isTrigger || (string)facts["bodyType"] == "dynamic";
            collider.isTrigger = isTrigger;
        }

        private Rigidbody AddBody(GameObject node, JToken facts)
        {
            var body = node.AddComponent<Rigidbody>();
            body.isKinematic = (string)facts["bodyType"] != "dynamic";
            body.interpolation = facts["followRoute"] != null || !body.isKinematic ? RigidbodyInterpolation.Interpolate : RigidbodyInterpolation.None;
            body.mass = (float?)facts["mass"] ?? 1;
            // An upright level is too thin for things to stray. Unity can freeze only the world's own axes.
            var isAlongZ = Mathf.Abs(level.transform.forward.z) > 0.999999f;
            if (!body.isKinematic && !level.isFlat && isAlongZ && facts["hingeTo"] == null)
                body.constraints = RigidbodyConstraints.FreezePositionZ | RigidbodyConstraints.FreezeRotationX | RigidbodyConstraints.FreezeRotationY;
            return body;
        }

        private Vector3 ToParent(GameObject node, JToken point) =>
            node.transform.parent.InverseTransformPoint(level.ToScene(((double)point[0], (double)point[1]), (float)point[2]));
    }
}
#endif
