// As much of Unity as our scripts use, since Unity itself cannot be run here. The names and types are those of its
// published reference source. Objects can be moved but not turned, and nothing falls.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
        public static Vector2 zero => default;
        public static implicit operator Vector2(Vector3 vector) => new(vector.x, vector.y);
        public static implicit operator Vector3(Vector2 vector) => new(vector.x, vector.y, 0);
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        public static Vector3 zero => default;
        public static Vector3 left => new(-1, 0, 0);
        public static Vector3 right => new(1, 0, 0);
        public static Vector3 down => new(0, -1, 0);
        public static Vector3 up => new(0, 1, 0);
        public static Vector3 back => new(0, 0, -1);
        public static Vector3 forward => new(0, 0, 1);
        public float magnitude => MathF.Sqrt(x * x + y * y + z * z);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float factor) => new(a.x * factor, a.y * factor, a.z * factor);
        public static Vector3 Scale(Vector3 a, Vector3 b) => new(a.x * b.x, a.y * b.y, a.z * b.z);
        public static Vector3 Lerp(Vector3 a, Vector3 b, float share) => a + (b - a) * share;
        public static Vector3 Cross(Vector3 a, Vector3 b) => new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    }

    public class Object
    {
        public virtual string name { get; set; }
        public static void Destroy(Object gone) => gone.name = "destroyed";
    }

    public class GameObject : Object
    {
        public static readonly List<GameObject> Tagged = new();
        public readonly List<Component> components = new();
        public readonly Transform transform;
        public bool activeSelf = true;

        public GameObject(string name) => (this.name, transform) = (name, AddComponent<Transform>());
        public static GameObject[] FindGameObjectsWithTag(string tag) => tag == "Player" ? Tagged.ToArray() : Array.Empty<GameObject>();
        public void SetActive(bool active) => activeSelf = active;
        public bool TryGetComponent<T>(out T found) => (found = components.OfType<T>().FirstOrDefault()) != null;
        public T GetComponent<T>() => components.OfType<T>().FirstOrDefault();
        public T GetComponentInParent<T>(bool includeInactive) => TryGetComponent(out T found) ? found : transform.parent.gameObject.GetComponentInParent<T>(true);
        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            components.OfType<T>().Concat(transform.children.SelectMany(child => child.gameObject.GetComponentsInChildren<T>(true))).ToArray();

        public T AddComponent<T>() where T : Component, new()
        {
            components.Add(new T { gameObject = this });
            return (T)components[^1];
        }

        public void BroadcastMessage(string method)
        {
            foreach (var script in GetComponentsInChildren<MonoBehaviour>(true))
                script.GetType().GetMethod(method, BindingFlags.Instance | BindingFlags.NonPublic)?.Invoke(script, null);
        }
    }

    public class Component : Object
    {
        public GameObject gameObject;

        public Transform transform => gameObject.transform;
        public override string name => gameObject.name;
        public bool TryGetComponent<T>(out T found) => gameObject.TryGetComponent(out found);
        public T[] GetComponentsInChildren<T>(bool includeInactive) => gameObject.GetComponentsInChildren<T>(includeInactive);
    }

    public class Transform : Component
    {
        public readonly List<Transform> children = new();
        public Transform parent;
        public Vector3 localPosition, localEulerAngles, localScale;

        public Vector3 forward => Vector3.forward;
        public Vector3 position { get => (parent?.position ?? default) + localPosition; set => localPosition += value - position; }
        public Vector3 TransformPoint(Vector3 point) => point + position;
        public Vector3 InverseTransformPoint(Vector3 point) => point - position;

        public void SetParent(Transform above, bool worldPositionStays = true)
        {
            var before = position;
            parent?.children.Remove(this);
            (parent = above)?.children.Add(this);
            if (worldPositionStays) position = before;
        }
    }

    public class MonoBehaviour : Component { }
    public class MeshFilter : Component { public Mesh sharedMesh; }
    public class MeshRenderer : Component { public bool enabled = true; public int sortingOrder; public Material sharedMaterial; }
    public class Mesh : Object { public Rendering.IndexFormat indexFormat; public Vector3[] vertices; public Vector2[] uv; public Color[] colors; public int[] triangles; }
    public class TextAsset { public byte[] bytes; }
    public static class Time { public static float fixedDeltaTime => 0.02f; }
    public static class Mathf { public static float Abs(float value) => MathF.Abs(value); }

    public static class Debug
    {
        public static readonly List<string> Warnings = new();
        public static void LogWarning(string message) => Warnings.Add(message);
    }

    [AttributeUsage(AttributeTargets.Field)] public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    [AttributeUsage(AttributeTargets.Field)] public sealed class HideInInspector : Attribute { }
    [AttributeUsage(AttributeTargets.Field)] public sealed class SerializeField : Attribute { }
}

namespace UnityEditor
{
    public static class AssetDatabase
    {
        public static string GetAssetPath(UnityEngine.Object asset) => asset.name;
    }
}
