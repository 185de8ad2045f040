#if UNITY_2021_2_OR_NEWER
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEngine;
#if !UNITY_2023_3_OR_NEWER
using PhysicsMaterial = UnityEngine.PhysicMaterial;
using PhysicsMaterialCombine = UnityEngine.PhysicMaterialCombine;
#endif

namespace Splinebake
{
    /// <summary>One-way ledges, and the friction of each line of a united collider. Unity has neither in 3D.</summary>
    internal sealed class Underfoot
    {
        /// <summary>cos(60 degrees). A ledge holds what is above it where it is no steeper.</summary>
        private const float LeastUpward = 0.5f;
        /// <summary>Metres. What is further into a ledge than this is on its way through.</summary>
        private const float DeepestRest = 0.05f;
        private static readonly Vector3[] Probes = { Vector3.zero, Vector3.left, Vector3.right, Vector3.back, Vector3.forward };

        private readonly List<Collider> ledges = new();
        private readonly HashSet<(Collider, Collider)> passing = new(), held = new();
        private readonly Dictionary<Collider, JToken[]> lines = new();
        private readonly List<Collider> mixed = new();
        /// <summary>The own material of each collider that has been lent that of a line.</summary>
        private readonly Dictionary<Collider, PhysicsMaterial> owned = new();
        private readonly Dictionary<(float, float), PhysicsMaterial> materials = new();

        public void Add(Collider collider, JToken facts, JToken properties)
        {
            var table = facts["surfaces"]?.ToArray() ?? new JToken[] { new JObject { ["name"] = facts["name"], ["properties"] = properties } };
            lines[collider] = table;
            var substances = table.Select(line => Substance.Of(line["properties"])).Distinct().ToList();
            if (substances.Count > 1) mixed.Add(collider);
            else collider.sharedMaterial = MaterialOf(substances[0]);
            if ((string)facts["bodyType"] == "one-way") ledges.Add(collider);
        }

        public void LetThroughLedges(Collider player)
        {
            foreach (var ledge in ledges)
            {
                if (ledge == null) continue;
                var pair = (player, ledge);
                var holds = Probe(player, ledge, float.PositiveInfinity, out var hit) && hit.normal.y > LeastUpward &&
                    (held.Contains(pair) || hit.point.y < player.bounds.min.y + DeepestRest);
                _ = holds ? held.Add(pair) : held.Remove(pair);
                if (holds ? passing.Remove(pair) : passing.Add(pair)) Physics.IgnoreCollision(player, ledge, !holds);
            }
        }

        public void LendMaterial(Collider slider)
        {
            if (mixed.Count == 0) return;
            var line = LineUnder(slider, mixed);
            var material = line == null ? null : MaterialOf(Substance.Of(line["properties"]));
            if (material != null) owned.TryAdd(slider, slider.sharedMaterial);
            else if (!owned.Remove(slider, out material)) return;
            if (slider.sharedMaterial != material) slider.sharedMaterial = material;
        }

        public JToken LineUnder(Collider collider) => LineUnder(collider, lines.Keys);

        private JToken LineUnder(Collider collider, IEnumerable<Collider> among)
        {
            // On a slope, the ground under the middle is further away than what is touched.
            var (nearest, found) = (collider.bounds.extents.x + DeepestRest, (JToken)null);
            foreach (var ground in among)
            {
                if (ground == null || ground == collider || !Probe(collider, ground, nearest, out var hit)) continue;
                nearest = collider.bounds.min.y - hit.point.y;
                found = lines[ground].LastOrDefault(line => ((int?)line["firstTriangle"] ?? 0) <= hit.triangleIndex) ?? lines[ground][0];
            }
            return found;
        }

        /// <summary>Looks down from the middle of a collider, and failing that from its sides.</summary>
        private static bool Probe(Collider from, Collider ground, float below, out RaycastHit hit)
        {
            var box = from.bounds;
            hit = default;
            foreach (var probe in Probes)
            {
                var ray = new Ray(box.center + Vector3.Scale(probe, box.extents), Vector3.down);
                if (ground.Raycast(ray, out hit, box.extents.y + below)) return true;
            }
            return false;
        }

        /// <summary>Null for the usual one. Unity would average two frictions, and ice would then be half rock.</summary>
        private PhysicsMaterial MaterialOf((float Friction, float Bounce) substance)
        {
            if (substance == (Substance.UsualFriction, 0)) return null;
            return materials.TryGetValue(substance, out var known) ? known : materials[substance] = new PhysicsMaterial
            {
                dynamicFriction = substance.Friction,
                staticFriction = substance.Friction,
                bounciness = substance.Bounce,
                frictionCombine = substance.Friction < Substance.UsualFriction ? PhysicsMaterialCombine.Minimum : PhysicsMaterialCombine.Maximum,
                bounceCombine = PhysicsMaterialCombine.Maximum,
            };
        }
    }
}
#endif
