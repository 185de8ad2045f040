#if UNITY_2021_2_OR_NEWER
using Newtonsoft.Json.Linq;

namespace Splinebake
{
    /// <summary>What a line's properties mean to physics.</summary>
    internal static class Substance
    {
        /// <summary>glTF's physics extensions have this default, and so has Unity in 3D.</summary>
        public const float UsualFriction = 0.6f;

        public static (float Friction, float Bounce) Of(JToken properties) =>
            (SizeOr(properties["friction"], UsualFriction), SizeOr(properties["restitution"], 0));

        public static float DensityOf(JToken properties) => SizeOr(properties["density"], 0) is var given && given > 0 ? given : 1;

        private static float SizeOr(JToken value, float usual) =>
            value?.Type is JTokenType.Float or JTokenType.Integer && (float)value >= 0 ? (float)value : usual;
    }
}
#endif
