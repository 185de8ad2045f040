extends RefCounted
## What the baker has written on a node.


static func facts_of(node: Node) -> Dictionary:
	return node.get_meta("extras", {}).get("splinebake", {})


static func item_of(node: Node) -> Dictionary:
	var properties: Dictionary = node.get_meta("extras", {}).duplicate()
	properties.erase("splinebake")
	return {name = facts_of(node).get("name", ""), properties = properties, node = node}


static func shapes_of(body: Node) -> Array[Node]:
	return body.get_children().filter(func(child: Node) -> bool: return child is CollisionShape3D)


## Round a body's shapes, in its own space.
static func box_of(body: Node) -> AABB:
	var points := PackedVector3Array()
	for holder in shapes_of(body):
		var shape: Shape3D = holder.shape
		var own: PackedVector3Array = (
			shape.get_faces() if shape is ConcavePolygonShape3D else shape.points
		)
		points.append_array(holder.transform * own)
	var box := AABB(points[0] if points else Vector3.ZERO, Vector3.ZERO)
	for point in points:
		box = box.expand(point)
	return box
