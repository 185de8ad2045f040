#if UNITY_2021_2_OR_NEWER
using System;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEngine;

namespace Splinebake
{
    /// <summary>Moves a body along its route, in step with physics.</summary>
    public sealed class SplinebakeFollower : MonoBehaviour
    {
        [Tooltip("0 stops it.")]
        public float speed = 1;
        public double seconds;

        /// <summary>The places that it passes, in its parent's space.</summary>
        [HideInInspector] public Vector3[] places;
        [HideInInspector] public double[] distances;
        [HideInInspector] public double start, tripSeconds, pause;
        [HideInInspector] public bool closed;

        /// <param name="toParent">Turns a vector of the level into one of the parent's space.</param>
        public static void Add(GameObject body, JToken facts, JToken route, Func<JToken, Vector3> toParent)
        {
            var follower = body.AddComponent<SplinebakeFollower>();
            follower.closed = (bool)route["closed"];
            var laps = follower.closed ? 1 : 0;
            follower.places = route["points"].Concat(route["points"].Take(laps)).Select(toParent).ToArray();
            follower.distances = route["distances"].Values<double>().Concat(Enumerable.Repeat((double)route["length"], laps)).ToArray();
            follower.start = (double?)facts["followStart"] ?? 0;
            follower.tripSeconds = (double)facts["followSeconds"];
            follower.pause = (double?)facts["followPause"] ?? 0;
            var shift = body.transform.localPosition - follower.PlaceAfter(follower.start);
            follower.places = follower.places.Select(place => place + shift).ToArray();
        }

        public Vector3 PlaceAt(double time)
        {
            var length = distances[^1];
            var trip = closed ? length : 2 * length;
            if (trip == 0) return places[0];
            var period = tripSeconds + (closed ? 1 : 2) * pause;
            time -= Math.Floor(time / period) * period;
            double Waited(double distance) => Math.Min(time, Math.Max(distance / trip * tripSeconds, time - pause));
            var (toEnd, toStart) = (length - start, (trip - start) % trip);
            time = Waited(closed ? 0 : Math.Min(toEnd, toStart));
            if (!closed) time = Waited(Math.Max(toEnd, toStart));
            var gone = (start + time / tripSeconds * trip) % trip;
            return PlaceAfter(gone > length ? trip - gone : gone);
        }

        private Vector3 PlaceAfter(double distance)
        {
            var found = Array.BinarySearch(distances, distance);
            if (found >= 0 || ~found == distances.Length) return places[found >= 0 ? found : ~found - 1];
            var (from, to) = (~found - 1, ~found);
            return Vector3.Lerp(places[from], places[to], (float)((distance - distances[from]) / (distances[to] - distances[from])));
        }

        private void FixedUpdate()
        {
            if (speed == 0) return;
            seconds += speed * Time.fixedDeltaTime;
            var place = transform.parent.TransformPoint(PlaceAt(seconds));
            if (TryGetComponent(out Rigidbody solid)) solid.MovePosition(place);
            else if (TryGetComponent(out Rigidbody2D flat)) flat.MovePosition(place);
            else transform.position = place;
        }
    }
}
#endif
