// Godot compiles every script under its project, wherever this package is put.
#if UNITY_2021_2_OR_NEWER
using System;
using UnityEngine;

namespace Splinebake
{
    /// <summary>Put this on an imported level. It gives the level its colliders and triggers, and loads its world.</summary>
    public sealed class SplinebakeLevel : MonoBehaviour
    {
        [Tooltip("For queries: the file that --world wrote, with a name that ends in .bytes.")]
        public TextAsset worldFile;

        [Tooltip("The level was baked with --plane xz.")]
        public bool isFlat;

        private World world;

        /// <summary>It is loaded when first asked for, so the order in which scripts wake does not matter.</summary>
        public World World => world ??= World.Load(
            worldFile != null ? worldFile.bytes : throw new InvalidOperationException($"{name} has no World File."));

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

        // The importers drop extras, so nodes are known by their names.
        private void Awake()
        {
            foreach (var filter in GetComponentsInChildren<MeshFilter>(true))
            {
                var isTrigger = filter.name.EndsWith("_trigger", StringComparison.Ordinal);
                if (!isTrigger && !filter.name.EndsWith("_collider", StringComparison.Ordinal)) continue;
                if (filter.TryGetComponent(out MeshRenderer look)) look.enabled = false;
                // A copy of a level that is awake has its colliders already.
                if (!filter.TryGetComponent(out MeshCollider body)) body = filter.gameObject.AddComponent<MeshCollider>();
                body.sharedMesh = filter.sharedMesh;
                body.convex = isTrigger;
                body.isTrigger = isTrigger;
            }
        }

        private void OnDestroy() => world?.Dispose();
    }
}
#endif
