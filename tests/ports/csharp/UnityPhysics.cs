// The stand-in for Unity's physics. Rays go straight down, and meet real triangles.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public struct Bounds
    {
        public Vector3 center, extents;
        public Vector3 min => center - extents;
    }

    public struct Ray
    {
        public Vector3 origin, direction;
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction);
    }

    public struct RaycastHit
    {
        public Vector3 point, normal;
        public int triangleIndex;
    }

    public class Collider : Component
    {
        public bool isTrigger;
        public PhysicsMaterial sharedMaterial;

        public Bounds bounds => new() { center = transform.position, extents = new Vector3(0.25f, 0.25f, 0.25f) };

        public bool Raycast(Ray ray, out RaycastHit hit, float reach)
        {
            hit = new RaycastHit { triangleIndex = -1 };
            var mesh = ((MeshCollider)this).sharedMesh;
            for (var triangle = 0; triangle < mesh.triangles.Length / 3; ++triangle)
            {
                Vector3 Corner(int at) => mesh.vertices[mesh.triangles[3 * triangle + at % 3]] + transform.position - ray.origin;
                bool Sees(int at) => Vector3.Cross(Corner(at), Corner(at + 1)).y >= 0;
                var normal = Vector3.Cross(Corner(1) - Corner(0), Corner(2) - Corner(0));
                var drop = -(normal.x * Corner(0).x + normal.y * Corner(0).y + normal.z * Corner(0).z) / normal.y;
                if (!(normal.y > 0 && Sees(0) && Sees(1) && Sees(2) && drop >= 0 && drop <= reach)) continue;
                reach = drop;
                hit = new RaycastHit { point = ray.origin + ray.direction * drop, normal = normal * (1 / normal.magnitude), triangleIndex = triangle };
            }
            return hit.triangleIndex >= 0;
        }
    }

    public static class Physics
    {
        public static readonly HashSet<(Collider, Collider)> Ignored = new();
        public static void IgnoreCollision(Collider one, Collider other, bool ignore) => _ = ignore ? Ignored.Add((one, other)) : Ignored.Remove((one, other));
    }

    public class Rigidbody : Component
    {
        public bool isKinematic;
        public float mass;
        public RigidbodyInterpolation interpolation;
        public RigidbodyConstraints constraints;

        public void MovePosition(Vector3 position) => transform.position = position;
    }


    public class PhysicsMaterial : Object
    {
        public float dynamicFriction, staticFriction, bounciness;
        public PhysicsMaterialCombine frictionCombine, bounceCombine;
    }

    public class MeshCollider : Collider { public Mesh sharedMesh; public bool convex; }
    public class HingeJoint : Component { public Vector3 anchor, axis; public Rigidbody connectedBody; }
    public enum PhysicsMaterialCombine { Average, Multiply, Minimum, Maximum }
    public enum RigidbodyInterpolation { None, Interpolate }
    [Flags] public enum RigidbodyConstraints { None = 0, FreezePositionZ = 8, FreezeRotationX = 16, FreezeRotationY = 32 }
}
