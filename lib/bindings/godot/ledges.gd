extends RefCounted
## One-way ledges, which Godot lacks in 3D. A player has a collision exception with each ledge that it is not above.

const Extras := preload("extras.gd")

## cos(60 degrees). A ledge holds what touches it where it is no steeper.
const LEAST_UPWARD := 0.5
## Metres. What is further into a ledge than this is on its way through.
const DEEPEST_REST := 0.05
## Metres round a ledge within which a player is looked at closely, beyond the way that it goes in a step.
const REACH := 4.0

## The box of each ledge, in its own space.
var _boxes := {}
## For each player's id, the ledges that it passes through. Jolt would keep an exception that is added twice.
var _passed := {}


func add(ledge: PhysicsBody3D) -> void:
	_boxes[ledge] = Extras.box_of(ledge)


func update(players: Array, delta: float) -> void:
	var known := _passed
	_passed = {}
	for player: PhysicsBody3D in players:
		var passed: Dictionary = known.get(player.get_instance_id(), {})
		known.erase(player.get_instance_id())
		_passed[player.get_instance_id()] = passed
		var velocity: Variant = player.get("linear_velocity" if player is RigidBody3D else "velocity")
		var step: Vector3 = velocity * delta if velocity is Vector3 else Vector3.ZERO
		for ledge: Variant in _boxes:
			if is_instance_valid(ledge):
				_let_pass(player, ledge, passed, not _holds(ledge, player, step, passed))
	# These have left the group, or are gone.
	for id: int in known:
		for ledge: Variant in known[id].keys():
			if is_instance_id_valid(id) and is_instance_valid(ledge):
				_let_pass(instance_from_id(id), ledge, known[id], false)


func _let_pass(player: PhysicsBody3D, ledge: PhysicsBody3D, passed: Dictionary, passes: bool) -> void:
	if passes and not passed.has(ledge):
		passed[ledge] = true
		player.add_collision_exception_with(ledge)
	elif not passes and passed.erase(ledge):
		player.remove_collision_exception_with(ledge)


## Whether the player would land on the ledge if it went on as it does, or fell.
func _holds(ledge: PhysicsBody3D, player: PhysicsBody3D, step: Vector3, passed: Dictionary) -> bool:
	if not _boxes[ledge].grow(REACH + 2 * step.length()).has_point(ledge.to_local(player.global_position)):
		return false
	var was_held := not passed.has(ledge)
	# A test of motion takes no notice of a body that is excepted.
	if not was_held:
		player.remove_collision_exception_with(ledge)
	var holds := false
	for ahead: Vector3 in [Vector3.ZERO, 2 * step]:
		holds = holds or _lands(player, ledge, ahead, was_held)
	if not was_held:
		player.add_collision_exception_with(ledge)
	return holds


func _lands(player: PhysicsBody3D, ledge: PhysicsBody3D, ahead: Vector3, was_held: bool) -> bool:
	var test := PhysicsTestMotionParameters3D.new()
	test.from = player.global_transform
	test.motion = ahead + Vector3.DOWN * 0.25
	test.recovery_as_collision = true
	var result := PhysicsTestMotionResult3D.new()
	while PhysicsServer3D.body_test_motion(player.get_rid(), test, result):
		if result.get_collider() == ledge:
			var is_clear := was_held or result.get_travel().y < DEEPEST_REST
			return is_clear and result.get_collision_normal().y > LEAST_UPWARD
		if result.get_collider_rid() in test.exclude_bodies:
			break
		test.exclude_bodies += [result.get_collider_rid()]
	return false
