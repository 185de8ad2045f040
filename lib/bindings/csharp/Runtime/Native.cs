// The functions of runtime.h, under their names there.
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;

namespace Splinebake
{
    internal enum Status { Ok, InvalidArgument, NoRoom, OutOfMemory, Damaged, NewerVersion, NotFound = 8 }

    /// <summary>Keeps a world alive until the queries that other threads are asking have ended.</summary>
    internal sealed class WorldHandle : SafeHandle
    {
        public WorldHandle(IntPtr world) : base(IntPtr.Zero, true) => SetHandle(world);

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.sb_world_destroy(handle);
            return true;
        }
    }

    internal sealed class NavigatorHandle : SafeHandle
    {
        public NavigatorHandle(IntPtr navigator) : base(IntPtr.Zero, true) => SetHandle(navigator);

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.sb_navigator_destroy(handle);
            return true;
        }
    }

    internal sealed class CrowdHandle : SafeHandle
    {
        public CrowdHandle(IntPtr crowd) : base(IntPtr.Zero, true) => SetHandle(crowd);

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.sb_crowd_destroy(handle);
            return true;
        }
    }

    internal static class Native
    {
        // We ship no library for iOS or the web, and a game that asked for one there could not link.
#if SPLINEBAKE_STATIC && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "splinebake";
#endif

#if NET5_0_OR_GREATER
        // Godot loads assemblies from memory, so .NET knows of no folder beside them to look in.
        static Native() => NativeLibrary.SetDllImportResolver(typeof(Native).Assembly, (name, _, _) =>
        {
            var file = OperatingSystem.IsWindows() ? $"{name}.dll" : OperatingSystem.IsMacOS() ? $"lib{name}.dylib" : $"lib{name}.so";
            return NativeLibrary.TryLoad(Path.Combine(AppContext.BaseDirectory, file), out var library) ? library : IntPtr.Zero;
        });
#endif

        public static void Check(Status status)
        {
            if (status == Status.Ok) return;
            throw status switch
            {
                Status.NoRoom => new InvalidOperationException("A circle of this radius fits nowhere."),
                Status.NotFound => new KeyNotFoundException("The world has no such route, door or zone, or no surfaces."),
                Status.OutOfMemory => new InsufficientMemoryException(),
                Status.Damaged => new InvalidDataException("These bytes are no world, or it is cut short; bake the level again."),
                Status.NewerVersion => new InvalidDataException("The world is from a later splinebake; upgrade, or bake it again."),
                _ => (Exception)new ArgumentException("An argument is NaN, negative where it is a size, or otherwise out of range."),
            };
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_load(ref byte bytes, UIntPtr size, out IntPtr world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void sb_world_destroy(IntPtr world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_inside(WorldHandle world, Point point, double radius, out byte inside);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_crossings(WorldHandle world, Point point, Point direction, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_sweep(WorldHandle world, Point from, Point to, double radius, out SweepResult result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_move(
            WorldHandle world, Point from, Point to, double radius, double restitution, out MoveResult result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_rescue(WorldHandle world, Point point, double radius, out RescueResult result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_stuck(
            WorldHandle world, Point point, double radius, double slop, ref Point given, UIntPtr givenCount,
            ref Point contacts, UIntPtr capacity, out StuckResult result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_grow(WorldHandle world, Point point, double radius, double max, out GrowResult result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_surface(WorldHandle world, Point point, double radius, double slop, out NativeSurface result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_set_door(WorldHandle world, ref byte name, byte open);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_is_open(WorldHandle world, ref byte door, out byte open);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_zones(
            WorldHandle world, Point point, double radius, ref NativeZone zones, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_in_zone(WorldHandle world, ref byte zone, Point point, double radius, out byte inside);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_cost(WorldHandle world, ref Point points, UIntPtr count, out double cost);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_route(WorldHandle world, ref byte name, out RouteResult result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_along(WorldHandle world, ref byte route, double distance, out AlongResult result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_nearest(WorldHandle world, ref byte route, Point point, out NearestResult result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_world_nearest3(WorldHandle world, ref byte route, Point3 point, out NearestResult result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_navigator_create(WorldHandle world, out IntPtr navigator);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void sb_navigator_destroy(IntPtr navigator);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_navigator_path(NavigatorHandle navigator, Point from, Point to, double radius, out PathResult result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_navigator_steer(NavigatorHandle navigator, Point point, Point to, double radius, out SteerResult result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_navigator_random(NavigatorHandle navigator, long seed, double radius, out Point position);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_navigator_closest(NavigatorHandle navigator, Point from, Point to, double radius, out Point position);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_navigator_closest_path(
            NavigatorHandle navigator, Point from, Point to, double radius, out PathResult result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_crowd_create(WorldHandle world, out IntPtr crowd);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void sb_crowd_destroy(IntPtr crowd);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status sb_crowd_step(CrowdHandle crowd, ref Agent agents, UIntPtr count, double seconds);
    }
}
