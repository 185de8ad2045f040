extends Node
## Plays all trials of trials.json at once, each in a 2D world of its own, and prints their frames.

const PIXELS := 100.0

var _left := 0


class Trial:
	extends SubViewport

	signal ended

	var number: int
	var trial: Dictionary
	var level: Node2D
	var player := RigidBody2D.new()
	var frames := []
	var seconds := 0.0

	func _ready() -> void:
		# It records before the level moves on.
		process_physics_priority = -1
		level = load("res://" + trial.get("level", "proving.tscn")).instantiate()
		add_child(level)
		var start: Dictionary = trial.player
		var holder := CollisionShape2D.new()
		holder.shape = CircleShape2D.new() if start.shape == "ball" else RectangleShape2D.new()
		holder.shape.set("radius", 25.0)
		holder.shape.set("size", Vector2(50, 50))
		player.add_child(holder)
		player.mass = 0.5
		player.can_sleep = false
		player.physics_material_override = PhysicsMaterial.new()
		player.physics_material_override.friction = 0.6
		player.position = Vector2(start.place[0], -start.place[1]) * PIXELS
		player.linear_velocity = Vector2(start.velocity[0], -start.velocity[1]) * PIXELS
		player.angular_velocity = -start.spin
		player.constant_force.x = trial.pushes * PIXELS
		add_child(player)

	func _pose_of(node: Node2D) -> Array:
		return [node.global_position.x / PIXELS, -node.global_position.y / PIXELS, -node.global_rotation]

	func _all_in(group: String) -> Array:
		return get_tree().get_nodes_in_group(group).filter(level.is_ancestor_of)

	func _record() -> void:
		var bodies := {}
		for body: Node2D in level.find_children("*", "PhysicsBody2D"):
			if body.get_meta("name", "") in trial.watches:
				bodies[body.get_meta("name")] = _pose_of(body)
		var touching := []
		for area: Area2D in _all_in("trigger") + _all_in("pickup"):
			if area.overlaps_body(player):
				touching.append(area.get_meta("name"))
				if area.is_in_group("pickup"):
					area.free()
		var pickups := _all_in("pickup").size()
		frames.append({seconds = seconds, player = _pose_of(player), bodies = bodies, touching = touching, pickups = pickups})

	func _physics_process(delta: float) -> void:
		if seconds > 0:
			_record()
		if seconds >= trial.opens and seconds < trial.opens + delta:
			level.get_node("gate").queue_free()
		if seconds > trial.seconds - delta / 2:
			print("frames ", JSON.stringify([number, frames]))
			ended.emit()
			queue_free()
			set_physics_process(false)
		seconds += delta


func _ready() -> void:
	for trial: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://trials.json")):
		var world := Trial.new()
		world.number = _left
		world.trial = trial
		world.ended.connect(_on_ended)
		_left += 1
		add_child(world)


func _on_ended() -> void:
	_left -= 1
	if _left == 0:
		get_tree().quit()
