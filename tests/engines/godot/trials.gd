extends Node
## Plays all trials of trials.json at once, each in a world of its own, and prints their frames.

var _left := 0


class Trial:
	extends SubViewport

	signal ended

	var number: int
	var trial: Dictionary
	var level: Node3D
	var player: PhysicsBody3D
	var frames := []
	var touched := []
	var seconds := 0.0

	func _ready() -> void:
		own_world_3d = true
		# It records before the level moves on.
		process_physics_priority = -1
		var document := GLTFDocument.new()
		var state := GLTFState.new()
		document.append_from_file("res://" + trial.get("level", "proving.glb"), state)
		level = document.generate_scene(state)
		level.set_script(load("res://" + trial.get("script", "addons/splinebake/level.gd")))
		add_child(level)
		if not trial.has("script"):
			level.pickup_touched.connect(_on_pickup)
		_add_player()

	func _on_pickup(pickup: Dictionary, _player: Node3D) -> void:
		touched.append(pickup.name)
		level.remove(pickup)

	func _add_player() -> void:
		var start: Dictionary = trial.player
		var holder := CollisionShape3D.new()
		var shapes := {ball = SphereShape3D, box = BoxShape3D, character = CapsuleShape3D}
		holder.shape = shapes[start.shape].new()
		var sizes := {radius = 0.25, height = 1.5, size = Vector3.ONE * 0.5}
		for key: String in sizes:
			holder.shape.set(key, sizes[key])
		var velocity := Vector3(start.velocity[0], start.velocity[1], 0)
		if start.shape == "character":
			player = CharacterBody3D.new()
			player.velocity = velocity
		else:
			player = RigidBody3D.new()
			player.mass = 0.5
			player.can_sleep = false
			player.physics_material_override = PhysicsMaterial.new()
			player.physics_material_override.friction = 0.6
			player.linear_velocity = velocity
			player.angular_velocity.z = start.spin
			player.constant_force.x = trial.pushes
		player.add_child(holder)
		player.add_to_group("player")
		player.axis_lock_linear_z = true
		player.position = Vector3(start.place[0], start.place[1], 0)
		add_child(player)

	func _pose_of(node: Node3D) -> Array:
		var axis := node.global_basis.x
		return [node.global_position.x, node.global_position.y, atan2(axis.y, axis.x)]

	func _physics_process(delta: float) -> void:
		if seconds > 0:
			var bodies := {}
			for body: Dictionary in level.bodies:
				if body.name in trial.watches:
					bodies[body.name] = _pose_of(body.node)
			for item: Dictionary in level.touching(player):
				touched.append(item.name)
			frames.append({
				seconds = seconds,
				player = _pose_of(player),
				bodies = bodies,
				touching = touched,
				pickups = level.pickups.size(),
				surface = level.surface_under(player).get("name", ""),
			})
			touched = []
		if player is CharacterBody3D:
			player.velocity.y -= 9.8 * delta
			player.move_and_slide()
		if seconds >= trial.opens and seconds < trial.opens + delta:
			level.set_door("gate", true)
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
