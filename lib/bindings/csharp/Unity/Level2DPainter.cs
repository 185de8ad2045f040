#if UNITY_2021_2_OR_NEWER
using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEngine;
using UnityEngine.Rendering;

namespace Splinebake
{
    /// <summary>Makes the meshes of a .level2d. A sprite of the game's, at the order 0, lies in front of all but the foreground.</summary>
    internal sealed class Level2DPainter
    {
        /// <summary>A sorting order has 16 bits. Among those of one order, what is nearer is drawn later.</summary>
        private const int MostOrders = 30000;
        private const float StepInZ = 1e-5f;

        private readonly JObject level;
        private readonly Action<string, UnityEngine.Object> keep;
        private readonly Dictionary<string, UnityEngine.Object> made = new();

        public Level2DPainter(JObject level, Action<string, UnityEngine.Object> keep) => (this.level, this.keep) = (level, keep);

        public void Paint(Func<JToken, GameObject> holderOf)
        {
            var all = level["sprites"].SelectMany(sprite => level["drawings"][(int)sprite["drawing"]]["meshes"].Select((mesh, index) => (sprite, mesh, index))).ToList();
            var behind = all.Count(each => each.sprite["foreground"] == null);
            for (var rank = 0; rank < all.Count; ++rank)
            {
                var (sprite, mesh, index) = all[rank];
                var order = rank < behind ? rank - behind : rank - behind + 1;
                var kept = Math.Clamp(order, -MostOrders, MostOrders);
                var node = new GameObject((string)level["drawings"][(int)sprite["drawing"]]["name"]);
                var place = Level2DBuilder.PointOf(sprite["position"]);
                node.transform.position = new Vector3(place.x, place.y, (kept - order) * StepInZ);
                if (sprite["axes"] is { } axes) Turn(node.transform, Level2DBuilder.PointOf(axes[0]), Level2DBuilder.PointOf(axes[1]));
                node.transform.SetParent(holderOf(sprite).transform);
                node.AddComponent<MeshFilter>().sharedMesh = Once($"mesh {sprite["drawing"]} {index}", () => MeshOf(mesh));
                var look = node.AddComponent<MeshRenderer>();
                (look.sharedMaterial, look.sortingOrder) = (MaterialOf(mesh), kept);
                if (sprite["layerParallax"] != null) node.AddComponent<SplinebakeParallax>().parallax = (float)sprite["layerParallax"];
            }
        }

        private static void Turn(Transform node, Vector2 x, Vector2 y)
        {
            var width = MathF.Sqrt(x.x * x.x + x.y * x.y);
            node.localEulerAngles = new Vector3(0, 0, MathF.Atan2(x.y, x.x) * 180 / MathF.PI);
            node.localScale = new Vector3(width, (x.x * y.y - x.y * y.x) / width, 1);
        }

        private T Once<T>(string key, Func<T> make) where T : UnityEngine.Object
        {
            if (made.TryGetValue(key, out var known)) return (T)known;
            var thing = make();
            keep(thing.name = key, made[key] = thing);
            return thing;
        }

        private static Mesh MeshOf(JToken mesh)
        {
            var (points, uvs, color) = (mesh["points"].Values<float>().ToArray(), mesh["uvs"]?.Values<float>().ToArray(), mesh["color"].Values<byte>().ToArray());
            var each = Enumerable.Range(0, points.Length / 2);
            var tint = (Color)new Color32(color[0], color[1], color[2], color[3]);
            return new Mesh
            {
                indexFormat = points.Length / 2 > ushort.MaxValue ? IndexFormat.UInt32 : IndexFormat.UInt16,
                vertices = each.Select(at => new Vector3(points[2 * at], points[2 * at + 1], 0)).ToArray(),
                // Unity counts v from the bottom, takes clockwise triangles, and does not convert the colours of vertices.
                uv = each.Select(at => uvs == null ? Vector2.zero : new Vector2(uvs[2 * at], 1 - uvs[2 * at + 1])).ToArray(),
                colors = each.Select(_ => QualitySettings.activeColorSpace == ColorSpace.Linear ? tint.linear : tint).ToArray(),
                triangles = mesh["triangles"].Values<int>().Select((vertex, at) => (vertex, at)).OrderBy(pair => pair.at / 3 * 3 - pair.at % 3).Select(pair => pair.vertex).ToArray(),
            };
        }

        /// <summary>Every render pipeline draws this shader.</summary>
        private Material MaterialOf(JToken mesh)
        {
            var key = $"{mesh["image"]} {mesh["clamps"]} {mesh["pixelated"]}";
            return Once($"material {key}", () => new Material(Shader.Find("Sprites/Default"))
            {
                mainTexture = mesh["image"] == null ? null : Once($"image {key}", () => TextureOf(mesh)),
            });
        }

        private Texture2D TextureOf(JToken mesh)
        {
            var texture = new Texture2D(2, 2);
            texture.LoadImage(Convert.FromBase64String(((string)level["images"][(int)mesh["image"]]).Split(',')[1]));
            texture.wrapMode = mesh["clamps"] == null ? TextureWrapMode.Repeat : TextureWrapMode.Clamp;
            texture.filterMode = mesh["pixelated"] == null ? FilterMode.Bilinear : FilterMode.Point;
            return texture;
        }
    }
}
#endif
