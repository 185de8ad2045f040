// The importer of a .level2d, on the proving level.
using System;
using System.Linq;
using Splinebake;
using UnityEditor.AssetImporters;
using UnityEngine;

internal static partial class UnityChecks
{
    public static void Check2D(string path, string skinned, string outline)
    {
        static AssetImportContext Imported(string file)
        {
            var context = new AssetImportContext { assetPath = file };
            new Level2DImporter().OnImportAsset(context);
            return context;
        }
        static float Area(Vector2[] ring) => ring.Select((a, at) => a.x * ring[(at + 1) % ring.Length].y - a.y * ring[(at + 1) % ring.Length].x).Sum() / 2;
        var root = (GameObject)Imported(path).mainObject;
        var level = root.GetComponent<SplinebakeThings>();
        GameObject Named(string label) => root.GetComponentsInChildren<SplinebakeThing>(true).Single(thing => thing.label == label).gameObject;

        var ice = Named("ice").GetComponentsInChildren<EdgeCollider2D>(true).Single(edges => edges.points.All(point => point.y == -7));
        Expect(ice.points.Select(point => point.x).SequenceEqual(new[] { 14f, 8f }) && ice.adjacentStartPoint.x > 14 && ice.adjacentEndPoint.x < 8);
        Expect(MathF.Abs(MathF.Sqrt(ice.sharedMaterial.friction * 0.6f) - 0.02f) < 1e-6);
        Expect(Named("ledge").GetComponent<PlatformEffector2D>().useOneWay && Named("ledge").GetComponent<Collider2D>().usedByEffector);
        Expect(Named("seesaw").GetComponent<HingeJoint2D>() is { connectedBody: null, enableCollision: true });
        Expect(MathF.Abs(Named("seesaw").GetComponent<PolygonCollider2D>().paths.Sum(Area) - 0.8f) < 1e-3);
        Expect(Named("back").GetComponent<HingeJoint2D>().connectedBody.name == "cart" && Named("back").GetComponent<CircleCollider2D>().radius is > 0.29f and < 0.31f);
        Expect(MathF.Abs(Named("trigger-exit").GetComponent<PolygonCollider2D>().paths.Sum(Area) - 2.6f) < 1e-3 && Named("trigger-exit").GetComponent<Collider2D>().isTrigger);
        Expect(level.Markers.Single().transform.position is { x: 1, y: -6.75f });

        var coins = level.Pickups.Select(coin => coin.GetComponentsInChildren<MeshFilter>(true).Single()).ToList();
        Expect(coins[1].transform.position.y == -4);
        Expect(Area(coins[0].sharedMesh.triangles.Take(3).Select(corner => (Vector2)coins[0].sharedMesh.vertices[corner]).ToArray()) < 0);
        var hills = root.GetComponentsInChildren<SplinebakeParallax>(true).Single();
        Expect(root.GetComponentsInChildren<MeshRenderer>(true).MinBy(look => look.sortingOrder).gameObject == hills.gameObject);
        Camera.main = new GameObject("camera").AddComponent<Camera>();
        Camera.main.transform.position = new Vector3(30, -5, -10);
        for (var frame = 0; frame < 2; ++frame) root.BroadcastMessage("LateUpdate");
        Expect(hills.transform.position is { x: 10, y: 0 });
        CheckThings(level, Named("gate"), Named("lift"), place => (place.x, place.y));

        Expect(Imported(skinned).objects.Values.OfType<Texture2D>().Count(texture => texture.file[1] == 'P') > 1);
        Expect(Imported(outline).error.Contains("no 2D level"));
    }
}
