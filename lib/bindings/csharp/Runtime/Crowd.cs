using System;
using System.Runtime.InteropServices;
using static Splinebake.Native;

namespace Splinebake
{
    [StructLayout(LayoutKind.Sequential)]
    public struct Agent
    {
        /// <summary>A step moves it.</summary>
        public Point Position;
        public Point Goal;
        public double Radius;
        /// <summary>Metres a second.</summary>
        public double Speed;
        /// <summary>A step sets it, and does not read it.</summary>
        public Point Velocity;
    }

    /// <summary>
    /// Moves agents to their goals, clear of the walls and of each other. One thread may use it at a time. It keeps what it
    /// needs of the world, so either may be disposed of first.
    /// </summary>
    public sealed class Crowd : IDisposable
    {
        private readonly CrowdHandle crowd;

        public Crowd(World world)
        {
            Check(sb_crowd_create(world?.Handle ?? throw new ArgumentNullException(nameof(world)), out var address));
            crowd = new CrowdHandle(address);
        }

        public void Dispose() => crowd.Dispose();

        /// <summary>One frame. Agents may change, come and go between steps.</summary>
        public void Step(Span<Agent> agents, double seconds) =>
            Check(sb_crowd_step(crowd, ref MemoryMarshal.GetReference(agents), (UIntPtr)agents.Length, seconds));
    }
}
