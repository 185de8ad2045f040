#if UNITY_2021_2_OR_NEWER
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Newtonsoft.Json.Linq;
using UnityEngine;

namespace Splinebake
{
    /// <summary>Put this on an imported glTF level. It adds its colliders, bodies and hinges, and loads its world.</summary>
    public sealed class SplinebakeLevel : SplinebakeThings
    {
        [Tooltip("For queries: the file that --world wrote, with a name that ends in .bytes.")]
        public TextAsset worldFile;

        [Tooltip("The level lies flat. It is read from the baked file.")]
        public bool isFlat;

        [Tooltip("They pass up through one-way ledges. Those of objects with the tag Player are added at the start.")]
        public List<Collider> players = new();

        /// <summary>The extras of each node by its name, which the importers drop.</summary>
        [SerializeField, HideInInspector] private string description;

        private readonly List<Collider> loose = new();
        private Underfoot underfoot;
        private World world;

        /// <summary>It is loaded when first asked for, so the order in which scripts wake does not matter.</summary>
        public World World => world ??= World.Load(
            worldFile != null ? worldFile.bytes : throw new InvalidOperationException($"{name} has no World File."));

        protected override void OnDoorSet(string label, bool open)
        {
            try { if (worldFile != null) World.SetDoor(label, open); }
            catch (KeyNotFoundException) { /* A world leaves out a door that a body carries. */ }
        }

        /// <summary>A place in the scene, as the level's x and y. Unity's glTF importers negate x.</summary>
        public Point ToLevel(Vector3 position)
        {
            var local = transform.InverseTransformPoint(position);
            return new Point(-local.x, isFlat ? -local.z : local.y);
        }

        /// <summary>The way back, at the level's z.</summary>
        public Vector3 ToScene(Point point, float z = 0)
        {
            var (x, y) = ((float)point.X, (float)point.Y);
            return transform.TransformPoint(isFlat ? new Vector3(-x, z, -y) : new Vector3(-x, y, z));
        }

        /// <summary>The "name" and the "properties" of the line that a collider stands on, or null.</summary>
        public JToken SurfaceUnder(Collider collider) => underfoot?.LineUnder(collider);

        /// <summary>For a level that is loaded while the game runs: the bytes that it was loaded from.</summary>
        public void Play(byte[] gltf)
        {
            Describe(gltf);
            Prepare();
        }

        protected override void Prepare()
        {
            if (underfoot != null || string.IsNullOrEmpty(description)) return;
            underfoot = new Underfoot();
            var extras = JObject.Parse(description);
            var nodes = GetComponentsInChildren<Transform>(true).Where(node => extras.ContainsKey(node.name))
                .Select(node => (node.gameObject, Facts: extras[node.name]["splinebake"], Properties: PropertiesIn(extras[node.name]))).ToList();
            // A copy of a level that is awake has its components already.
            if (GetComponentsInChildren<SplinebakeThing>(true).Length == 0) new LevelBuilder(this).Build(nodes);
            foreach (var (node, facts, properties) in nodes.Where(node => (string)node.Facts["kind"] == "collider"))
            {
                if (!node.TryGetComponent(out MeshCollider collider)) continue;
                underfoot.Add(collider, facts, properties);
                if ((string)facts["bodyType"] == "dynamic") loose.Add(collider);
            }
        }

        private static JToken PropertiesIn(JToken extras) =>
            new JObject(extras.Children<JProperty>().Where(property => property.Name != "splinebake"));

        private void Describe(byte[] gltf)
        {
            var isBinary = gltf.Length > 20 && Encoding.ASCII.GetString(gltf, 0, 4) == "glTF";
            var document = JObject.Parse(isBinary ? Encoding.UTF8.GetString(gltf, 20, BitConverter.ToInt32(gltf, 12)) : Encoding.UTF8.GetString(gltf));
            isFlat = (string)document.SelectToken("scenes[0].extras.splinebake.plane") == "xz";
            var nodes = (document["nodes"] ?? new JArray()).Where(node => (string)node.SelectToken("extras.splinebake.kind") is not (null or "render"));
            description = new JObject(nodes.Select(node => new JProperty((string)node["name"], node["extras"]))).ToString(Newtonsoft.Json.Formatting.None);
        }

        /// <summary>Unity calls this whenever the editor loads the level, for a build too.</summary>
        private void OnValidate()
        {
#if UNITY_EDITOR
            var path = GetComponentsInChildren<MeshFilter>(true).Select(filter => UnityEditor.AssetDatabase.GetAssetPath(filter.sharedMesh))
                .FirstOrDefault(each => each.EndsWith(".glb", StringComparison.OrdinalIgnoreCase) || each.EndsWith(".gltf", StringComparison.OrdinalIgnoreCase));
            if (path != null) Describe(System.IO.File.ReadAllBytes(path));
#endif
        }

        private void Awake()
        {
            OnValidate();
            Prepare();
        }

        private void Start()
        {
            if (underfoot == null) Debug.LogWarning($"{name} has no colliders, since its file is not known. Give its bytes to Play.");
            players.AddRange(GameObject.FindGameObjectsWithTag("Player").SelectMany(player => player.GetComponentsInChildren<Collider>(true))
                .Where(collider => !collider.isTrigger).Except(players).ToList());
        }

        private void FixedUpdate()
        {
            if (underfoot == null) return;
            players.RemoveAll(player => player == null);
            loose.RemoveAll(piece => piece == null);
            foreach (var player in players) underfoot.LetThroughLedges(player);
            foreach (var player in players) underfoot.LendMaterial(player);
            foreach (var piece in loose) underfoot.LendMaterial(piece);
        }

        private void OnDestroy() => world?.Dispose();
    }
}
#endif
