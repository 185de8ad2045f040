// As much of Unity as SplinebakeLevel uses, since Unity itself cannot be run here.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public class GameObject
    {
        public string name;
        public List<Component> components = new();
        public List<GameObject> children = new();

        public T AddComponent<T>() where T : Component, new()
        {
            components.Add(new T { gameObject = this });
            return (T)components[^1];
        }
    }

    public class Component
    {
        public GameObject gameObject;
        public Transform transform = new();

        public string name => gameObject.name;
        public bool TryGetComponent<T>(out T found) => (found = gameObject.components.OfType<T>().FirstOrDefault()) != null;
        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            gameObject.children.SelectMany(child => child.components.OfType<T>()).ToArray();
    }

    public class Transform
    {
        public float shift;

        public Vector3 TransformPoint(Vector3 point) => new(point.x + shift, point.y, point.z);
        public Vector3 InverseTransformPoint(Vector3 point) => new(point.x - shift, point.y, point.z);
    }

    public class MonoBehaviour : Component { }
    public class Mesh { }
    public class MeshFilter : Component { public Mesh sharedMesh = new(); }
    public class MeshRenderer : Component { public bool enabled = true; }
    public class MeshCollider : Component { public Mesh sharedMesh; public bool convex, isTrigger; }
    public class TextAsset { public byte[] bytes; }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
}
