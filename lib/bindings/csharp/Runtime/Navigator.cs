using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Splinebake.Native;

namespace Splinebake
{
    /// <summary>
    /// Finds paths in a world, for circles of any radius. It holds the scratch space of its searches, so each thread needs
    /// its own. It keeps what it needs of the world, so either may be disposed of first.
    /// </summary>
    public sealed class Navigator : IDisposable
    {
        private readonly NavigatorHandle navigator;

        public Navigator(World world)
        {
            Check(sb_navigator_create(world?.Handle ?? throw new ArgumentNullException(nameof(world)), out var address));
            navigator = new NavigatorHandle(address);
        }

        public void Dispose() => navigator.Dispose();

        /// <summary>
        /// The cheapest way for a circle. The ends of its legs replace what <paramref name="points"/> held. With
        /// <paramref name="closest"/>, a way that is not found leads as near as it can.
        /// </summary>
        public PathResult Path(Point from, Point to, double radius = 0, List<Point> points = null, bool closest = false)
        {
            Check(closest
                ? sb_navigator_closest_path(navigator, from, to, radius, out var result)
                : sb_navigator_path(navigator, from, to, radius, out result));
            points?.Clear();
            for (var index = 0; points != null && index < result.PointCount; ++index)
                points.Add(new Point(Read(result.Points, 2 * index), Read(result.Points, 2 * index + 1)));
            GC.KeepAlive(navigator);
            return result;
        }

        /// <summary>The place nearest to <paramref name="to"/> that the circle can get to.</summary>
        public Point Closest(Point from, Point to, double radius = 0)
        {
            Check(sb_navigator_closest(navigator, from, to, radius, out var position));
            return position;
        }

        /// <summary>Which way that path starts. Calls with the same goal and radius share one search.</summary>
        public SteerResult Steer(Point point, Point to, double radius = 0)
        {
            Check(sb_navigator_steer(navigator, point, to, radius, out var result));
            return result;
        }

        /// <summary>
        /// A place where the circle fits, uniform over them all, and the same for a seed on every machine. Throws an
        /// InvalidOperationException if there is none.
        /// </summary>
        public Point Random(long seed, double radius = 0)
        {
            Check(sb_navigator_random(navigator, seed, radius, out var position));
            return position;
        }

        private static double Read(IntPtr numbers, int index) =>
            BitConverter.Int64BitsToDouble(Marshal.ReadInt64(numbers, index * sizeof(double)));
    }
}
