// A query is a method here, a declaration in Native.cs, and a struct in Answers.cs.
using System;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Splinebake.Native;

namespace Splinebake
{
    /// <summary>
    /// Answers a game's questions about a baked level. Queries allocate nothing, and any number of threads may ask at
    /// once. NaN or a negative radius throws an ArgumentException.
    /// </summary>
    public sealed class World : IDisposable
    {
        private const double DefaultSlop = 0.002;
        private const double LargestRadius = 100000;

        private readonly WorldHandle world;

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
    }
}
