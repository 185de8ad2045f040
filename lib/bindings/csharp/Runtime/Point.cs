using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Splinebake
{
    /// <summary>A place or a step, in the level's x and y, in metres.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Point : IEquatable<Point>
    {
        public readonly double X, Y;

        public Point(double x, double y) => (X, Y) = (x, y);

        public static implicit operator Point((double X, double Y) pair) => new Point(pair.X, pair.Y);
        public static implicit operator Point(Vector2 vector) => new Point(vector.X, vector.Y);
        public static explicit operator Vector2(Point point) => new Vector2((float)point.X, (float)point.Y);

        public static Point operator +(Point a, Point b) => new Point(a.X + b.X, a.Y + b.Y);
        public static Point operator -(Point a, Point b) => new Point(a.X - b.X, a.Y - b.Y);
        public static Point operator *(Point point, double factor) => new Point(point.X * factor, point.Y * factor);
        public static bool operator ==(Point a, Point b) => a.Equals(b);
        public static bool operator !=(Point a, Point b) => !a.Equals(b);

        public void Deconstruct(out double x, out double y) => (x, y) = (X, Y);
        public bool Equals(Point other) => X.Equals(other.X) && Y.Equals(other.Y);
        public override bool Equals(object obj) => obj is Point other && Equals(other);
        public override int GetHashCode() => HashCode.Combine(X, Y);
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    /// <summary>The same with the level's z.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Point3
    {
        public readonly double X, Y, Z;

        public Point3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        public static implicit operator Point3((double X, double Y, double Z) axes) => new Point3(axes.X, axes.Y, axes.Z);
        public static implicit operator Point3(Vector3 vector) => new Point3(vector.X, vector.Y, vector.Z);
        public static explicit operator Vector3(Point3 point) => new Vector3((float)point.X, (float)point.Y, (float)point.Z);

        public void Deconstruct(out double x, out double y, out double z) => (x, y, z) = (X, Y, Z);
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
