// The structs of runtime.h. A bool is held as a byte, so that they cross to C as they are, with no copy.
using System;
using System.Runtime.InteropServices;

namespace Splinebake
{
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct SweepResult
    {
        private readonly byte hit;
        /// <summary>The share of the way that was free: 1 with no hit.</summary>
        public readonly double T;
        /// <summary>The centre at first contact, or at the end of the way.</summary>
        public readonly Point Position;
        /// <summary>Of unit length, pointing into free space; zero with no hit.</summary>
        public readonly Point Normal;

        public bool Hit => hit != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct MoveResult
    {
        public readonly Point Position;
        /// <summary>The whole step as it is after the last bounce: the next frame's step.</summary>
        public readonly Point Velocity;
        public readonly int Bounces;
        private readonly byte cutShort;

        /// <summary>The limit on bounces was reached, or the circle is too large for the space it is in.</summary>
        public bool CutShort => cutShort != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct RescueResult
    {
        public readonly Point Position;
        public readonly double Distance;
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct StuckResult
    {
        private readonly byte stuck;
        private readonly UIntPtr contactCount;

        public bool Stuck => stuck != 0;
        /// <summary>Of the level's walls. It may exceed the room that was given for them.</summary>
        public int ContactCount => (int)contactCount.ToUInt32();
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct GrowResult
    {
        public readonly Point Position;
        public readonly double Radius;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal readonly struct NativeSurface
    {
        public readonly IntPtr Line, Properties;
        public readonly UIntPtr Index;
    }

    /// <summary>A line that is a wall. All answers with one line are the same object.</summary>
    public sealed class Surface
    {
        internal Surface(NativeSurface surface) =>
            (Line, Properties) = (Marshal.PtrToStringUTF8(surface.Line), Marshal.PtrToStringUTF8(surface.Properties));

        public string Line { get; }
        /// <summary>The line's properties, as a JSON object.</summary>
        public string Properties { get; }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal readonly struct NativeZone
    {
        public readonly IntPtr Name, Properties;
        public readonly UIntPtr Index;
        public readonly double PathCost;
    }

    /// <summary>A trigger that does not move. All answers with one zone hold the same object.</summary>
    public sealed class Zone
    {
        internal Zone(NativeZone zone) =>
            (Name, Properties, PathCost) = (Marshal.PtrToStringUTF8(zone.Name), Marshal.PtrToStringUTF8(zone.Properties), zone.PathCost);

        public string Name { get; }
        /// <summary>The trigger's properties, as a JSON object.</summary>
        public string Properties { get; }
        public double PathCost { get; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct RouteResult
    {
        private readonly byte closed;
        public readonly double Length;

        public bool Closed => closed != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct AlongResult
    {
        public readonly Point3 Position;
        /// <summary>Of unit length, and square to each other.</summary>
        public readonly Point3 Tangent, Up;
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct NearestResult
    {
        /// <summary>Along the route, from its start.</summary>
        public readonly double Distance;
        public readonly Point3 Position;
        /// <summary>From the point that was given.</summary>
        public readonly double Away;
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct PathResult
    {
        private readonly byte found, movedFrom, movedTo;
        public readonly double Length;
        internal readonly IntPtr Points;
        private readonly UIntPtr pointCount;

        public bool Found => found != 0;
        /// <summary>The circle did not fit at the start, and was eased out of the wall.</summary>
        public bool MovedFrom => movedFrom != 0;
        public bool MovedTo => movedTo != 0;
        public int PointCount => (int)pointCount.ToUInt32();
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct SteerResult
    {
        private readonly byte found, movedFrom, movedTo;
        /// <summary>Of unit length; zero at the goal.</summary>
        public readonly Point Direction;
        /// <summary>Along the whole way.</summary>
        public readonly double Distance;

        public bool Found => found != 0;
        /// <summary>The circle did not fit at the start, and was eased out of the wall.</summary>
        public bool MovedFrom => movedFrom != 0;
        public bool MovedTo => movedTo != 0;
    }
}
