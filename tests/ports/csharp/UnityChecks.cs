// Our scripts for Unity, on the proving level.
using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text;
using Newtonsoft.Json.Linq;
using Splinebake;
using UnityEngine;

internal static partial class UnityChecks
{
    public static void Check3D(string path, byte[] world)
    {
        var root = Import(path);
        var level = root.AddComponent<SplinebakeLevel>();
        var ball = new GameObject("ball").AddComponent<Collider>();
        GameObject.Tagged.Add(ball.gameObject);
        root.BroadcastMessage("Awake");
        root.BroadcastMessage("Start");
        GameObject Named(string name) => root.GetComponentsInChildren<Transform>(true).Single(node => node.name == name).gameObject;
        void StepAt(double x, double y)
        {
            ball.transform.position = level.ToScene((x, y));
            root.BroadcastMessage("FixedUpdate");
        }

        Expect(root.GetComponentsInChildren<MeshRenderer>(true).All(look => look.enabled != look.TryGetComponent(out MeshCollider _)));
        Expect(level.Triggers.Count == 2 && level.Triggers.All(trigger => (string)trigger.Properties["next"] == "cave"));
        Expect(Named("trigger-exit_piece0_trigger").GetComponent<MeshCollider>() is { convex: true, isTrigger: true });
        Expect(level.Markers.Single() is { type: "spawn", radius: 0.25f });

        StepAt(10, -6.75);
        Expect(ball.sharedMaterial is { dynamicFriction: 0.02f, frictionCombine: PhysicsMaterialCombine.Minimum });
        Expect((string)level.SurfaceUnder(ball)["name"] == "ice");
        StepAt(15, -6.75);
        Expect(ball.sharedMaterial == null && (string)level.SurfaceUnder(ball)["name"] == "third");

        var ledge = Named("ledge_collider").GetComponent<Collider>();
        var heights = new[] { -6, -5.1, -4.9, -4.7, -4.85, -6 };
        Expect(heights.Select(y => { StepAt(20, y); return Physics.Ignored.Contains((ball, ledge)); }).SequenceEqual(new[] { true, true, true, false, false, true }));

        Expect(Named("seesaw_body_group").GetComponent<Rigidbody>() is { isKinematic: false, mass: > 0.799f and < 0.801f });
        Expect(Named("seesaw_body_group").GetComponent<HingeJoint>() is { connectedBody: null, axis: { z: 1 } });
        Expect(Named("back_body_group").GetComponent<HingeJoint>().connectedBody.name == "cart_group" && Named("back_collider").GetComponent<MeshCollider>().convex);
        Expect(Named("lift_body_group").GetComponent<Rigidbody>().isKinematic);
        CheckThings(level, Named("gate_body_group"), Named("lift_body_group"), place => level.ToLevel(place));

        Expect(Throws(() => level.World.Inside((0, 0))));
        (level.worldFile, level.transform.localPosition) = (new TextAsset { bytes = world }, new Vector3(100, 0, 0));
        Expect(level.World.Inside(level.ToLevel(new Vector3(92.5f, -12f, 0))));
        level.SetDoor("door", true);
        Expect(level.World.IsOpen("door") && !level.World.IsOpen("weak"));
        Debug.Warnings.Clear();
        level.isFlat = true;
        Expect(level.ToScene((7.5, -4.5), 1).Equals(new Vector3(92.5f, 1, 4.5f)) && level.ToLevel(new Vector3(92.5f, 1, 4.5f)) == (7.5, -4.5));
    }

    private static void CheckThings(SplinebakeThings level, GameObject gate, GameObject lift, Func<Vector3, Point> toLevel)
    {
        level.SetDoor("gate", true);
        Expect(!gate.activeSelf);
        level.SetDoor("gate", false);
        level.SetDoor("grate", false);
        Expect(gate.activeSelf && Debug.Warnings.Single().Contains("grate"));
        Debug.Warnings.Clear();
        Expect(level.Pickups.Select(pickup => pickup.label).SequenceEqual(new[] { "coin", "coin" }));
        level.Remove(level.Pickups[0]);
        Expect(level.Pickups.Count == 1);

        foreach (var (seconds, way) in new[] { (0.4, 0), (2, 0.6), (3.6, 1.2), (3.9, 1.2), (6.5, 0.2), (9, 0.6) })
        {
            lift.GetComponent<SplinebakeFollower>().seconds = seconds - Time.fixedDeltaTime;
            lift.BroadcastMessage("FixedUpdate");
            var place = toLevel(lift.transform.position);
            Expect(Math.Abs(place.X - 29 - way) + Math.Abs(place.Y + 6.1 - way) < 1e-3);
        }
    }

    /// <summary>As Unity's importers do it: x is negated, triangles are turned over, and extras are lost.</summary>
    private static GameObject Import(string path)
    {
        var bytes = File.ReadAllBytes(path);
        var length = BitConverter.ToInt32(bytes, 12);
        var gltf = JObject.Parse(Encoding.UTF8.GetString(bytes, 20, length));
        T[] Read<T>(JToken index, int size, Func<int, T> at)
        {
            var accessor = gltf["accessors"][(int)index];
            var start = 28 + length + ((int?)gltf["bufferViews"][(int)accessor["bufferView"]]["byteOffset"] ?? 0) + ((int?)accessor["byteOffset"] ?? 0);
            return Enumerable.Range(0, (int)accessor["count"]).Select(item => at(start + item * size)).ToArray();
        }
        GameObject Visit(JToken node, JToken children)
        {
            var made = new GameObject((string)node["name"]);
            if (node["translation"] is { } shift) made.transform.localPosition = new Vector3(-(float)shift[0], (float)shift[1], (float)shift[2]);
            foreach (var child in (children ?? new JArray()).Select(index => gltf["nodes"][(int)index]))
                Visit(child, child["children"]).transform.SetParent(made.transform, false);
            if (node["mesh"] == null) return made;
            var primitive = gltf["meshes"][(int)node["mesh"]]["primitives"][0];
            float Float(int at) => BitConverter.ToSingle(bytes, at);
            made.AddComponent<MeshRenderer>();
            made.AddComponent<MeshFilter>().sharedMesh = new Mesh
            {
                name = path,
                vertices = Read(primitive["attributes"]["POSITION"], 12, at => new Vector3(-Float(at), Float(at + 4), Float(at + 8))),
                triangles = Read(primitive["indices"], 2, at => (int)BitConverter.ToUInt16(bytes, at)).Chunk(3).SelectMany(Enumerable.Reverse).ToArray(),
            };
            return made;
        }
        return Visit(gltf["scenes"][0], gltf["scenes"][0]["nodes"]);
    }

    private static bool Throws(Action action)
    {
        try { action(); }
        catch (InvalidOperationException) { return true; }
        return false;
    }

    private static void Expect(bool holds, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new InvalidProgramException($"{file}:{line} does not hold");
    }
}
