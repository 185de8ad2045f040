// The stand-in's classes for 2D.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Rigidbody2D : Component
    {
        public RigidbodyType2D bodyType;
        public RigidbodyInterpolation2D interpolation;
        public bool useAutoMass;
        public float gravityScale;

        public void MovePosition(Vector2 position) => transform.position = position;
    }

    public class Collider2D : Component
    {
        public bool isTrigger, usedByEffector;
        public float density = 1;
        public Vector2 offset;
        public PhysicsMaterial2D sharedMaterial;
    }

    public class EdgeCollider2D : Collider2D
    {
        public Vector2[] points;
        public Vector2 adjacentStartPoint, adjacentEndPoint;
        public bool useAdjacentStartPoint, useAdjacentEndPoint;
    }

    public class PolygonCollider2D : Collider2D
    {
        public Vector2[][] paths;

        public int pathCount { set => paths = new Vector2[value][]; }
        public void SetPath(int index, Vector2[] points) => paths[index] = points;
    }

    public struct Color
    {
        public float r, g, b, a;

        public Color linear => new() { r = MathF.Pow(r, 2.2f), g = MathF.Pow(g, 2.2f), b = MathF.Pow(b, 2.2f), a = a };
    }

    public readonly struct Color32
    {
        private readonly Color color;

        public Color32(byte r, byte g, byte b, byte a) => color = new Color { r = r / 255f, g = g / 255f, b = b / 255f, a = a / 255f };
        public static implicit operator Color(Color32 bytes) => bytes.color;
    }

    public class Texture2D : Object
    {
        public byte[] file;
        public TextureWrapMode wrapMode;
        public FilterMode filterMode;

        public Texture2D(int width, int height) { }
        public bool LoadImage(byte[] data) => (file = data) != null;
    }

    public class Material : Object
    {
        public Texture2D mainTexture;

        public Material(Shader shader) { }
    }

    public class Camera : Component
    {
        public static Camera main { get; set; }
        public float aspect = 2, orthographicSize = 5;
    }

    public class Shader { public static Shader Find(string name) => new(); }
    public class CircleCollider2D : Collider2D { public float radius; }
    public class PhysicsMaterial2D : Object { public float friction, bounciness; }
    public class HingeJoint2D : Component { public Vector2 anchor; public Rigidbody2D connectedBody; public bool enableCollision; }
    public class PlatformEffector2D : Component { public bool useOneWay, useOneWayGrouping; public float surfaceArc; }
    public static class QualitySettings { public static ColorSpace activeColorSpace => ColorSpace.Gamma; }
    public enum ColorSpace { Gamma, Linear }
    public enum RigidbodyType2D { Dynamic, Kinematic, Static }
    public enum RigidbodyInterpolation2D { None, Interpolate }
    public enum TextureWrapMode { Repeat, Clamp }
    public enum FilterMode { Point, Bilinear }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
}

namespace UnityEditor.AssetImporters
{
    public class AssetImportContext
    {
        public readonly Dictionary<string, UnityEngine.Object> objects = new();
        public string assetPath, error;
        public UnityEngine.Object mainObject;

        public void AddObjectToAsset(string identifier, UnityEngine.Object obj) => objects.Add(identifier, obj);
        public void SetMainObject(UnityEngine.Object obj) => mainObject = obj;
        public void LogImportError(string msg) => error = msg;
    }

    public abstract class ScriptedImporter { public abstract void OnImportAsset(AssetImportContext ctx); }
    [AttributeUsage(AttributeTargets.Class)] public sealed class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string ext) { } }
}
