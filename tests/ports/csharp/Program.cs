// "answer WORLD" answers JSON Lines as `splinebake query` does. "check WORLD" tests the rest, on the iceberg arena.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Threading.Tasks;
using Splinebake;

var bytes = File.ReadAllBytes(args[1]);
if (args[0] == "memory")
{
    // As Godot does it. The library is nowhere that .NET looks by itself.
    AppContext.SetData("APP_CONTEXT_BASE_DIRECTORY", args[2]);
    var assembly = new System.Runtime.Loader.AssemblyLoadContext("game").LoadFromStream(File.OpenRead(Path.Combine(args[2], "Splinebake.Runtime.dll")));
    var load = assembly.GetType("Splinebake.World").GetMethod("Load");
    Console.WriteLine(((Loader)Delegate.CreateDelegate(typeof(Loader), load))(bytes).GetType().Name);
    return;
}
var world = World.Load(bytes);
var navigator = new Navigator(world);
var way = new List<Point>(1000);
var zones = new List<Zone>(100);
var crowd = new Crowd(world);
var agents = new Agent[20];
if (args[0] == "answer")
{
    for (string line; (line = Console.ReadLine()) != null;)
        Console.WriteLine(JsonSerializer.Serialize(AnswerOrError(JsonDocument.Parse(line).RootElement)));
    return;
}

// .NET allocates as it first runs each branch, and a known surface takes another than a new one.
for (var pass = 0; pass < 2; ++pass) _ = AskEverything(0) + Navigate(0);
var before = GC.GetAllocatedBytesForCurrentThread();
for (var round = 0; round < 1000; ++round) _ = AskEverything(round) + Navigate(round);
Expect(GC.GetAllocatedBytesForCurrentThread() == before);

var alone = Enumerable.Range(0, 1000).Select(AskEverything).ToArray();
Parallel.For(0, 1000, round => Expect(AskEverything(round) == alone[round]));

Throws<ArgumentException>(() => world.Inside((double.NaN, 0)));
Throws<ArgumentException>(() => world.TryRescue((7, -4), -1, out _));
Throws<InvalidOperationException>(() => world.Rescue((7, -4), 50));
Throws<InvalidDataException>(() => World.Load(bytes.AsSpan(0, 100)));
Throws<KeyNotFoundException>(() => world.Along(new string('x', 300), 0));
Throws<InvalidDataException>(() => World.Load(null));
Throws<KeyNotFoundException>(() => world.SetDoor("hatch", true));
Throws<ArgumentException>(() => crowd.Step(agents, -1));
using (var swarm = World.Load(File.ReadAllBytes("baked/fixtures/swarm.world")))
    Expect(swarm.InZone("trigger-water", (10, -17)) && !swarm.InZone("trigger-water", (30, -17)));
world.Dispose();
Throws<ObjectDisposedException>(() => world.Inside((7, -4)));
Expect(Navigate(0) > 0);
Throws<InvalidOperationException>(() => navigator.Random(1, 50));
navigator.Dispose();
Throws<ObjectDisposedException>(() => Navigate(0));
UnityChecks.Check3D("proving.glb", File.ReadAllBytes("baked/fixtures/swarm.world"));
UnityChecks.Check2D("proving.level2d", "hill.level2d", "baked/fixtures/proving.outline.json");
Console.WriteLine("ok");

double AskEverything(int round)
{
    Point point = (round * 0.016, -4.4);
    Span<Point> contacts = stackalloc Point[4];
    return (world.Inside(point, 0.1) ? 1 : 0) + world.Crossings(point, (1, 1)) + world.Sweep(point, (8, 0), 0.1).T
        + world.Move(point, (30, 2), 0.1).Position.X + world.Rescue(point, 0.2).Distance + world.Grow(point, 0, 0.3).Radius
        + (world.Surface((0, 0), 9)?.Line.Length ?? 0)
        + world.Stuck(point, 0.3, contacts).ContactCount + (round % 100 == 0 && world.TryRescue(point, 50, out _) ? 1 : 0);
}

double Navigate(int round)
{
    var place = navigator.Random(round, 0.1);
    agents[round % agents.Length] = new Agent { Position = place, Goal = (7.5, -4.4), Radius = 0.1, Speed = 2 };
    crowd.Step(agents, 0.02);
    return navigator.Path(place, (7.5, -4.4), 0.1, way).Length + navigator.Steer(place, (7.5, -4.4), 0.1).Distance
        + navigator.Closest(place, (0, 0), 0.1).X;
}


object AnswerOrError(JsonElement request)
{
    try { return Answer(request); }
    catch (InvalidOperationException) { return new { error = "a circle of this radius fits nowhere" }; }
}

object Answer(JsonElement request)
{
    static Point PointOf(JsonElement pair) => (pair[0].GetDouble(), pair[1].GetDouble());
    static double[] Pair(Point point) => new[] { point.X, point.Y };
    static double[] Triple(Point3 point) => new[] { point.X, point.Y, point.Z };
    string Route() => request.GetProperty("route").GetString();
    static bool? IfTrue(bool flag) => flag ? true : null;
    Point At(string key) => PointOf(request.GetProperty(key));
    double Number(string key) => request.GetProperty(key).GetDouble();

    switch (request.GetProperty("op").GetString())
    {
        case "inside": return new { inside = world.Inside(At("point"), Number("radius")) };
        case "crossings": return new { count = world.Crossings(At("point"), At("direction")) };
        case "sweep":
            var swept = world.Sweep(At("from"), At("to"), Number("radius"));
            return new { hit = swept.Hit, t = swept.T, position = Pair(swept.Position), normal = swept.Hit ? Pair(swept.Normal) : null };
        case "move":
            var moved = world.Move(At("from"), At("to"), Number("radius"), Number("restitution"));
            var cutShort = IfTrue(moved.CutShort);
            return new { position = Pair(moved.Position), velocity = Pair(moved.Velocity), bounces = moved.Bounces, cutShort };
        case "rescue":
            if (!world.TryRescue(At("point"), Number("radius"), out var rescued)) return new { error = "a circle of this radius fits nowhere" };
            return new { position = Pair(rescued.Position), distance = rescued.Distance };
        case "stuck":
            var given = request.GetProperty("contacts").EnumerateArray().Select(PointOf).ToArray();
            var contacts = new Point[world.Stuck(At("point"), Number("radius"), slop: Number("slop")).ContactCount];
            var stuck = world.Stuck(At("point"), Number("radius"), contacts, given, Number("slop")).Stuck;
            return new { stuck, contacts = contacts.Concat(given).OrderBy(point => (point.X, point.Y)).Select(Pair) };
        case "grow":
            var grown = world.Grow(At("point"), Number("radius"), Number("max"));
            return new { position = Pair(grown.Position), radius = grown.Radius };
        case "surface":
            var surface = world.Surface(At("point"), Number("radius"), Number("slop"));
            return new { line = surface?.Line, properties = surface == null ? null : JsonDocument.Parse(surface.Properties) };
        case "route": return new { closed = world.Route(Route()).Closed, length = world.Route(Route()).Length };
        case "along":
            var along = world.Along(Route(), Number("distance"));
            return new { position = Triple(along.Position), tangent = Triple(along.Tangent), up = Triple(along.Up) };
        case "nearest":
            var axes = request.GetProperty("point").EnumerateArray().Select(axis => axis.GetDouble()).ToArray();
            var nearest = axes.Length == 2 ? world.Nearest(Route(), At("point")) : world.Nearest(Route(), (axes[0], axes[1], axes[2]));
            return new { distance = nearest.Distance, position = Triple(nearest.Position), away = nearest.Away };
        case "path":
            var path = navigator.Path(At("from"), At("to"), Number("radius"), way, request.GetProperty("closest").GetBoolean());
            var (movedFrom, movedTo) = (IfTrue(path.MovedFrom), IfTrue(path.MovedTo));
            if (way.Count == 0) return new { found = false, movedFrom, movedTo };
            return new { found = path.Found, length = path.Length, cost = world.Cost(way.ToArray()), points = way.Select(Pair), movedFrom, movedTo };
        case "door":
            world.SetDoor(request.GetProperty("name").GetString(), request.GetProperty("open").GetBoolean());
            return new { open = world.IsOpen(request.GetProperty("name").GetString()) };
        case "zones":
            world.Zones(At("point"), Number("radius"), zones);
            return new { zones = zones.Select(zone => new { name = zone.Name, properties = JsonDocument.Parse(zone.Properties) }) };
        case "crowd":
            var chasers = request.GetProperty("points").EnumerateArray()
                .Select(pair => new Agent { Position = PointOf(pair), Goal = At("to"), Radius = Number("radius"), Speed = Number("speed") }).ToArray();
            using (var fresh = new Crowd(world))
            {
                for (var frame = 0; frame < 60 * Number("seconds"); ++frame) fresh.Step(chasers, 1.0 / 60);
            }
            return new { positions = chasers.Select(agent => Pair(agent.Position)) };
        case "steer":
            var steer = navigator.Steer(At("point"), At("to"), Number("radius"));
            (movedFrom, movedTo) = (IfTrue(steer.MovedFrom), IfTrue(steer.MovedTo));
            if (!steer.Found) return new { found = false, movedFrom, movedTo };
            return new { found = true, direction = Pair(steer.Direction), distance = steer.Distance, movedFrom, movedTo };
        case "random": return new { position = Pair(navigator.Random(request.GetProperty("seed").GetInt64(), Number("radius"))) };
        default: throw new NotSupportedException(request.ToString());
    }
}

static void Expect(bool holds, [CallerLineNumber] int line = 0)
{
    if (!holds) throw new InvalidProgramException($"line {line} does not hold");
}

static void Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
{
    try { action(); }
    catch (T) { return; }
    Expect(false, line);
}

internal delegate object Loader(ReadOnlySpan<byte> bytes);
