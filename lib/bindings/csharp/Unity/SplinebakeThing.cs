// Godot compiles every script under its project, wherever this package is put.
#if UNITY_2021_2_OR_NEWER
using Newtonsoft.Json.Linq;
using UnityEngine;

namespace Splinebake
{
    public enum ThingKind { Collider, Trigger, Pickup, Body, Marker, Route }

    /// <summary>What an object of a level stands for. Find it from a collider with GetComponentInParent.</summary>
    public sealed class SplinebakeThing : MonoBehaviour
    {
        public ThingKind kind;

        [Tooltip("The name that it was drawn with.")]
        public string label;

        [Tooltip("A body's bodyType, or a marker's type, such as spawn.")]
        public string type;

        [Tooltip("A marker's radius.")]
        public float radius;

        [Tooltip("Its properties, as JSON.")]
        public string json = "{}";

        private JObject properties;

        public JObject Properties => properties ??= JObject.Parse(json);

        public static SplinebakeThing Add(GameObject holder, ThingKind kind, JToken facts, JToken properties)
        {
            var thing = holder.AddComponent<SplinebakeThing>();
            thing.kind = kind;
            thing.label = (string)facts["name"];
            thing.type = (string)facts["type"] ?? (string)facts["bodyType"];
            thing.radius = (float?)facts["radius"] ?? 0;
            thing.json = properties.ToString();
            return thing;
        }
    }
}
#endif
