// A query is a method here, a declaration in Native.cs, and a struct in Answers.cs.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Text;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Splinebake.Native;

namespace Splinebake
{
    /// <summary>
    /// Answers a game's questions about a baked level. Queries allocate nothing, and any number of threads may ask at
    /// once, except during SetDoor. NaN or a negative radius throws an ArgumentException.
    /// </summary>
    public sealed class World : IDisposable
    {
        private const double DefaultSlop = 0.002;
        private const double LargestRadius = 100000;
        private const int ShortName = 256;
        private const int FewZones = 16;

        private readonly WorldHandle world;
        private readonly ConcurrentDictionary<int, Surface> surfaces = new ConcurrentDictionary<int, Surface>();
        private readonly ConcurrentDictionary<int, Zone> zones = new ConcurrentDictionary<int, Zone>();

        private World(IntPtr address) => world = new WorldHandle(address);

        /// <summary>Reads a file that --world wrote. Throws an InvalidDataException if it is damaged or newer.</summary>
        public static World Load(ReadOnlySpan<byte> bytes)
        {
            Check(sb_world_load(ref GetReference(bytes), (UIntPtr)bytes.Length, out var address));
            return new World(address);
        }

        internal WorldHandle Handle => world;

        public void Dispose() => world.Dispose();

        /// <summary>Whether the circle lies in the play area.</summary>
        public bool Inside(Point point, double radius = 0)
        {
            Check(sb_world_inside(world, point, radius, out var inside));
            return inside != 0;
        }

        /// <summary>How often a ray crosses the play area's loops.</summary>
        public int Crossings(Point point, Point direction)
        {
            Check(sb_world_crossings(world, point, direction, out var count));
            return (int)count.ToUInt32();
        }

        /// <summary>The first wall that a circle would enter on its way.</summary>
        public SweepResult Sweep(Point from, Point to, double radius = 0)
        {
            Check(sb_world_sweep(world, from, to, radius, out var result));
            return result;
        }

        /// <summary>Moves a circle, never into or through a wall. A restitution of 1 reflects it and 0 slides it.</summary>
        public MoveResult Move(Point from, Point to, double radius = 0, double restitution = 1)
        {
            Check(sb_world_move(world, from, to, radius, restitution, out var result));
            return result;
        }

        /// <summary>The nearest place where the circle fits. Throws an InvalidOperationException if there is none.</summary>
        public RescueResult Rescue(Point point, double radius = 0)
        {
            Check(sb_world_rescue(world, point, radius, out var result));
            return result;
        }

        /// <summary>Like Rescue, but false if the circle fits nowhere.</summary>
        public bool TryRescue(Point point, double radius, out RescueResult result)
        {
            var status = sb_world_rescue(world, point, radius, out result);
            if (status != Status.NoRoom) Check(status);
            return status == Status.Ok;
        }

        /// <summary>
        /// Whether a circle's contacts hold it so that it cannot grow. Walls within <paramref name="slop"/> touch it, and as
        /// many of those contacts as fit are stored in <paramref name="contacts"/>. <paramref name="given"/> are further
        /// contacts, from moving bodies.
        /// </summary>
        public StuckResult Stuck(
            Point point, double radius, Span<Point> contacts = default, ReadOnlySpan<Point> given = default, double slop = DefaultSlop)
        {
            Check(sb_world_stuck(
                world, point, radius, slop, ref GetReference(given), (UIntPtr)given.Length,
                ref GetReference(contacts), (UIntPtr)contacts.Length, out var result));
            return result;
        }

        /// <summary>Grows a circle, pushed aside by walls, until it is stuck or reaches <paramref name="max"/>.</summary>
        public GrowResult Grow(Point point, double radius = 0, double max = LargestRadius)
        {
            Check(sb_world_grow(world, point, radius, max, out var result));
            return result;
        }

        /// <summary>The line of the nearest wall within <paramref name="slop"/> of the circle, or null.</summary>
        public Surface Surface(Point point, double radius = 0, double slop = DefaultSlop)
        {
            Check(sb_world_surface(world, point, radius, slop, out var result));
            return result.Line == IntPtr.Zero ? null : Known(surfaces, result.Index, result, native => new Surface(native));
        }

        /// <summary>
        /// Opens or shuts all doors of that name. No other thread may use the world, or a navigator or crowd of it, meanwhile.
        /// </summary>
        public void SetDoor(string name, bool open) =>
            Check(sb_world_set_door(world, ref GetReference(Encoded(name, stackalloc byte[ShortName])), open ? (byte)1 : (byte)0));

        public bool IsOpen(string door)
        {
            Check(sb_world_is_open(world, ref GetReference(Encoded(door, stackalloc byte[ShortName])), out var open));
            return open != 0;
        }

        /// <summary>The triggers that the circle overlaps replace what <paramref name="found"/> held, in painting order.</summary>
        public void Zones(Point point, double radius, List<Zone> found)
        {
            Span<NativeZone> room = stackalloc NativeZone[FewZones];
            while (true)
            {
                Check(sb_world_zones(world, point, radius, ref GetReference(room), (UIntPtr)room.Length, out var count));
                var size = (int)count.ToUInt32();
                if (size > room.Length)
                {
                    room = new NativeZone[size];
                    continue;
                }
                found.Clear();
                foreach (var zone in room.Slice(0, size)) found.Add(Known(zones, zone.Index, zone, native => new Zone(native)));
                return;
            }
        }

        /// <summary>Whether the circle overlaps a zone of that name.</summary>
        public bool InZone(string zone, Point point, double radius = 0)
        {
            Check(sb_world_in_zone(world, ref GetReference(Encoded(zone, stackalloc byte[ShortName])), point, radius, out var inside));
            return inside != 0;
        }

        /// <summary>The cost of a polyline such as a path: each metre counts for the highest path cost of the zones that hold it.</summary>
        public double Cost(ReadOnlySpan<Point> points)
        {
            Check(sb_world_cost(world, ref GetReference(points), (UIntPtr)points.Length, out var cost));
            return cost;
        }

        /// <summary>How long a route is. Like Along and Nearest, it throws a KeyNotFoundException if there is no such route.</summary>
        public RouteResult Route(string name)
        {
            Check(sb_world_route(world, ref GetReference(Encoded(name, stackalloc byte[ShortName])), out var result));
            return result;
        }

        /// <summary>The place so far along a route. It wraps round a closed route, and stops at the ends of an open one.</summary>
        public AlongResult Along(string route, double distance)
        {
            Check(sb_world_along(world, ref GetReference(Encoded(route, stackalloc byte[ShortName])), distance, out var result));
            return result;
        }

        /// <summary>The nearest place on a route, whatever its height.</summary>
        public NearestResult Nearest(string route, Point point)
        {
            Check(sb_world_nearest(world, ref GetReference(Encoded(route, stackalloc byte[ShortName])), point, out var result));
            return result;
        }

        /// <summary>The nearest place in space, which tells the two decks of an overpass apart.</summary>
        public NearestResult Nearest(string route, Point3 point)
        {
            Check(sb_world_nearest3(world, ref GetReference(Encoded(route, stackalloc byte[ShortName])), point, out var result));
            return result;
        }

        /// <summary>The one object for an answer with this index, which is made the first time.</summary>
        private T Known<T, TNative>(ConcurrentDictionary<int, T> all, UIntPtr index, TNative native, Func<TNative, T> make)
        {
            if (all.TryGetValue((int)index.ToUInt32(), out var known)) return known;
            // The texts belong to the world, which another thread may dispose of.
            var isHeld = false;
            try
            {
                world.DangerousAddRef(ref isHeld);
                return all.GetOrAdd((int)index.ToUInt32(), make(native));
            }
            finally
            {
                if (isHeld) world.DangerousRelease();
            }
        }

        /// <summary>As a C string, in <paramref name="room"/> if it fits there.</summary>
        private static Span<byte> Encoded(string name, Span<byte> room)
        {
            var size = Encoding.UTF8.GetByteCount(name);
            var bytes = size < room.Length ? room : new byte[size + 1];
            bytes[Encoding.UTF8.GetBytes(name, bytes)] = 0;
            return bytes;
        }
    }
}
