#if UNITY_2021_2_OR_NEWER
using UnityEngine;

namespace Splinebake
{
    /// <summary>Moves decor with the main camera. It is where it was drawn while the camera's top left corner is at the origin.</summary>
    public sealed class SplinebakeParallax : MonoBehaviour
    {
        [Tooltip("1 moves with the level, and 0 stays with the camera.")]
        public float parallax = 1;

        private Vector3 shift;

        private void LateUpdate()
        {
            var camera = Camera.main;
            if (camera == null) return;
            var corner = camera.transform.position + new Vector3(-camera.aspect, 1, 0) * camera.orthographicSize;
            var wanted = new Vector3(corner.x, corner.y, 0) * (1 - parallax);
            transform.position += wanted - shift;
            shift = wanted;
        }
    }
}
#endif
