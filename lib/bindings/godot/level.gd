extends Node3D
## Plays a level that splinebake has baked with --engine godot. Make it the script of that scene's root.
##
## Bodies in the group "player" pass up through one-way ledges, and have the friction of what they stand on.
## Each item in the lists below is a Dictionary with a name, properties and a node.

## A player has come into a trigger.
signal trigger_entered(trigger: Dictionary, player: Node3D)
## A player has touched a pickup. Pass that to remove() to take it away.
signal pickup_touched(pickup: Dictionary, player: Node3D)

const Extras := preload("extras.gd")
const Ledges := preload("ledges.gd")
const Surfaces := preload("surfaces.gd")

var colliders: Array[Dictionary] = []
## These two also have their areas.
var triggers: Array[Dictionary] = []
var pickups: Array[Dictionary] = []
## Each also has its bodyType. One that follows a route is some seconds into it, and stands still at a speed of 0.
var bodies: Array[Dictionary] = []
## Each also has a type, a radius and a position. Spawns have the type "spawn".
var markers: Array[Dictionary] = []
## Each also has a length, and is closed or not. Its points are in the level's own axes.
var routes: Array[Dictionary] = []

var _ledges := Ledges.new()
var _surfaces := Surfaces.new()
## For each node that follows a route: its animation, and the track in that.
var _tracks := {}
var _door_names := {}
var _is_flat := false


func _ready() -> void:
	add_child(_surfaces, false, INTERNAL_MODE_BACK)
	_visit(self, {})
	var by_number := {}
	for body in bodies:
		by_number[Extras.facts_of(body.node).body] = body.node
	for body in bodies:
		if body.node is RigidBody3D:
			_hold(body.node, by_number)


func _physics_process(delta: float) -> void:
	var players := get_tree().get_nodes_in_group("player").filter(_is_in_this_world)
	_ledges.update(players, delta)
	var sliders := players.filter(func(player: Node) -> bool: return player is RigidBody3D)
	for body in bodies:
		if not is_instance_valid(body.node):
			continue
		if body.node is RigidBody3D:
			sliders.append(body.node)
		elif body.speed != 0 and _tracks.has(body.node):
			body.seconds += delta * body.speed
			var clip: Animation = _tracks[body.node][0]
			var time := fposmod(body.seconds, clip.length)
			body.node.position = clip.position_track_interpolate(_tracks[body.node][1], time)
	_surfaces.update(sliders)


## Opens or shuts every door of that name. An open door is neither seen nor solid.
func set_door(door_name: String, open: bool) -> void:
	if not _door_names.has(door_name):
		push_error('the level has no door named "%s"' % door_name)
	for body in bodies:
		if body.bodyType == "door" and body.name == door_name and is_instance_valid(body.node):
			_wake_round(body.node)
			body.node.visible = not open
			for shape in Extras.shapes_of(body.node):
				shape.set_deferred("disabled", open)


## Takes an item of any list out of the level.
func remove(item: Dictionary) -> void:
	if not is_instance_valid(item.node):
		return
	var node: Node = item.node
	var is_shape := node is CollisionShape3D
	if is_shape and Extras.facts_of(node.get_parent()).name == item.name:
		node = node.get_parent()
	if node is PhysicsBody3D or is_shape:
		_wake_round(node if node is PhysicsBody3D else node.get_parent())
	var before := node.get_parent().get_child(node.get_index() - 1)
	if before is MeshInstance3D and Extras.facts_of(node).kind == "collider":
		if Extras.facts_of(before).get("name") == item.name:
			before.queue_free()
	node.queue_free()
	var stays := func(each: Dictionary) -> bool:
		return is_instance_valid(each.node) and each.node != node and not node.is_ancestor_of(each.node)
	# New lists, so that a loop over an old one skips nothing.
	for list in ["colliders", "triggers", "pickups", "bodies", "markers", "routes"]:
		set(list, get(list).filter(stays))


## The triggers and pickups that a body is in.
func touching(body: PhysicsBody3D) -> Array[Dictionary]:
	var holds := func(area: Variant) -> bool:
		return is_instance_valid(area) and area.overlaps_body(body)
	return (triggers + pickups).filter(func(item: Dictionary) -> bool: return item.areas.any(holds))


## The name and the properties of the line that a body stands on, even within a united collider. Empty in the air.
func surface_under(body: PhysicsBody3D) -> Dictionary:
	return _surfaces.under(body)


func _is_in_this_world(node: Node) -> bool:
	return node is PhysicsBody3D and node.get_world_3d() == get_world_3d()


func _visit(node: Node, pickup: Dictionary) -> void:
	var facts := Extras.facts_of(node)
	var item := Extras.item_of(node)
	var kind: String = facts.get("kind", "")
	if node is AnimationPlayer:
		_take_tracks(node)
	elif kind == "marker":
		item.merge({type = facts.type, radius = facts.radius, position = node.global_position})
		markers.append(item)
	elif kind == "route":
		item.merge({length = facts.length, closed = facts.closed, points = facts.points})
		routes.append(item)
	elif kind == "collider" and node is MeshInstance3D:
		push_error("%s has no collision: bake the level with --engine godot" % node.name)
	elif kind == "collider":
		colliders.append(item)
	elif node is Area3D:
		_add_area(item if pickup.is_empty() else pickup, node)
	elif kind == "group" and facts.get("role") == "pickup":
		pickup = item
		pickup.areas = []
		pickups.append(pickup)
	if facts.has("body") and facts.has("bodyType"):
		_add_body(Extras.item_of(node), facts)
	if node is PhysicsBody3D and kind != "":
		_surfaces.add(node)
	for child in node.get_children():
		_visit(child, pickup)


func _add_area(item: Dictionary, area: Area3D) -> void:
	var is_pickup: bool = item.node != area
	if is_pickup:
		item.properties.merge(Extras.item_of(area).properties)
		item.areas.append(area)
	else:
		item.areas = [area]
		triggers.append(item)
	area.body_entered.connect(_on_body_entered.bind(item, is_pickup))


func _on_body_entered(body: Node3D, item: Dictionary, is_pickup: bool) -> void:
	if body.is_in_group("player") and not item.node.is_queued_for_deletion():
		(pickup_touched if is_pickup else trigger_entered).emit(item, body)


func _add_body(item: Dictionary, facts: Dictionary) -> void:
	item.merge({bodyType = facts.bodyType, speed = 1.0, seconds = 0.0})
	bodies.append(item)
	_is_flat = _is_flat or facts.get("plane") == "xz"
	if item.node is AnimatableBody3D:
		# Otherwise it would not go along with a body that carries it.
		item.node.sync_to_physics = false
	if facts.bodyType == "door":
		_door_names[item.name] = true
	elif facts.bodyType == "one-way" and item.node is PhysicsBody3D:
		_ledges.add(item.node)


## An AnimationPlayer plays one at a time, and out of step with physics, so the keys are read here.
func _take_tracks(player: AnimationPlayer) -> void:
	var root := player.get_node(player.root_node)
	for clip_name in player.get_animation_list():
		var clip := player.get_animation(clip_name)
		for track in clip.get_track_count():
			if clip.track_get_type(track) == Animation.TYPE_POSITION_3D:
				if clip.track_get_key_count(track) > 1:
					_tracks[root.get_node(clip.track_get_path(track))] = [clip, track]


## Keeps a dynamic body on its hinge, or else in the plane of an upright level.
func _hold(body: RigidBody3D, by_number: Dictionary) -> void:
	var facts := Extras.facts_of(body)
	if facts.has("hingeTo"):
		var hinge := HingeJoint3D.new()
		# A hinge turns round its own z.
		hinge.rotation.x = -PI / 2 if _is_flat else 0.0
		body.add_child(hinge)
		var other: Node = by_number.get(facts.get("hingeBody"))
		hinge.node_a = hinge.get_path_to(body)
		if other is PhysicsBody3D:
			hinge.node_b = hinge.get_path_to(other)
	var normal := global_basis.z.normalized().abs()
	var across := normal.max_axis_index()
	if not _is_flat and not facts.has("hingeTo") and normal[across] > 0.999999:
		for axis in 3:
			var linear := PhysicsServer3D.BODY_AXIS_LINEAR_X << axis
			var angular := PhysicsServer3D.BODY_AXIS_ANGULAR_X << axis
			body.set_axis_lock(linear if axis == across else angular, true)


## What sleeps on a trapdoor must fall.
func _wake_round(body: PhysicsBody3D) -> void:
	var box := Extras.box_of(body).grow(0.1)
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = BoxShape3D.new()
	query.shape.size = box.size
	query.transform = body.global_transform.translated_local(box.get_center())
	for hit in get_world_3d().direct_space_state.intersect_shape(query, 256):
		if hit.collider is RigidBody3D:
			hit.collider.set_deferred("sleeping", false)
