#if UNITY_2021_2_OR_NEWER
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Splinebake
{
    /// <summary>What a game does with a level, in 2D and in 3D alike.</summary>
    public class SplinebakeThings : MonoBehaviour
    {
        public List<SplinebakeThing> Triggers => Find(ThingKind.Trigger);
        public List<SplinebakeThing> Pickups => Find(ThingKind.Pickup);
        public List<SplinebakeThing> Bodies => Find(ThingKind.Body);
        public List<SplinebakeThing> Markers => Find(ThingKind.Marker);

        /// <summary>Opens or shuts every door of that name. An open door is neither seen nor solid.</summary>
        public void SetDoor(string label, bool open)
        {
            var doors = Bodies.FindAll(body => body.type == "door" && body.label == label);
            if (doors.Count == 0) Debug.LogWarning($"{name} has no door named {label}.");
            foreach (var door in doors) door.gameObject.SetActive(!open);
            OnDoorSet(label, open);
        }

        /// <summary>Takes a pickup, a door or any other thing out of the level.</summary>
        public void Remove(SplinebakeThing thing)
        {
            if (thing.type == "door") OnDoorSet(thing.label, true);
            // Destroy waits for the end of the frame.
            thing.gameObject.SetActive(false);
            thing.transform.SetParent(null);
            Destroy(thing.gameObject);
        }

        /// <summary>Lets a subclass make its things, so that the order in which scripts wake does not matter.</summary>
        protected virtual void Prepare() { }

        protected virtual void OnDoorSet(string label, bool open) { }

        private List<SplinebakeThing> Find(ThingKind kind)
        {
            Prepare();
            return GetComponentsInChildren<SplinebakeThing>(true).Where(thing => thing.kind == kind).ToList();
        }
    }
}
#endif
