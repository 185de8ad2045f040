extends SubViewport
## Friction and bounce. Godot has one material for a whole body, and Jolt does not say which triangle is hit. So this
## world of its own has a shape for each line of a united collider, and a ray there finds the line.

const Extras := preload("extras.gd")

## glTF's physics extensions have this default.
const USUAL_FRICTION := 0.6
## Metres within which a body counts as standing on something.
const TOUCH := 0.05

## For each body of the level: its lines, by the number of the shape. For a united one, that is of its stand-in.
var _lines := {}
var _stand_ins := {}
## The bodies whose lines differ in friction or bounce.
var _mixed := {}
## For the id of each body that stands on one of those: its own material, and the line.
var _lent := {}


func _init() -> void:
	own_world_3d = true
	render_target_update_mode = UPDATE_DISABLED


func add(body: PhysicsBody3D) -> void:
	var table: Array = Extras.facts_of(body).get("surfaces", [])
	var lines: Array = table.filter(func(line: Dictionary) -> bool: return line.triangleCount > 0)
	if table.is_empty():
		for shape in Extras.shapes_of(body):
			lines.append(Extras.item_of(shape if shape.has_meta("extras") else body))
	if lines.is_empty():
		return
	_lines[body] = lines
	var first := _values_of(lines[0])
	if lines.any(func(line: Dictionary) -> bool: return _values_of(line) != first):
		_mixed[body] = true
	# What stands on a mixed body is lent a material, which must prevail.
	var is_plain := _mixed.has(body) and not body is RigidBody3D
	body.physics_material_override = _material_of({properties = {}} if is_plain else lines[0])
	if body is RigidBody3D:
		_mixed.erase(body)
	if not table.is_empty():
		_add_stand_in(body, lines)


## Gives each body the material of the line that it stands on, for as long as it does.
func update(sliders: Array) -> void:
	if _mixed.is_empty():
		return
	for body: RigidBody3D in sliders:
		if body.sleeping:
			continue
		var id := body.get_instance_id()
		var touch := _touch(body, body.linear_velocity * get_physics_process_delta_time())
		var line := _line_at(touch) if touch and _mixed.has(touch.get_collider()) else {}
		if _lent.has(id) and not is_same(_lent[id].line, line):
			body.physics_material_override = _lent[id].own
			_lent.erase(id)
		if line and not _lent.has(id) and _values_of(line) != Vector2(USUAL_FRICTION, 0):
			_lent[id] = {own = body.physics_material_override, line = line}
			body.physics_material_override = _combined(body.physics_material_override, line)


func under(body: PhysicsBody3D) -> Dictionary:
	var touch := _touch(body, Vector3.ZERO)
	return _line_at(touch) if touch else {}


## The friction and the bounce of a line.
func _values_of(line: Dictionary) -> Vector2:
	var size_or := func(key: String, usual: float) -> float:
		var value: Variant = line.properties.get(key)
		return value if (value is float or value is int) and value >= 0 else usual
	return Vector2(size_or.call("friction", USUAL_FRICTION), size_or.call("restitution", 0))


## Godot takes the lesser of two frictions, unless one is rough.
func _material_of(line: Dictionary) -> PhysicsMaterial:
	var material := PhysicsMaterial.new()
	material.friction = _values_of(line).x
	material.rough = material.friction > USUAL_FRICTION + 1e-6
	material.bounce = _values_of(line).y
	return material


## What gives on a plain body the same as a material would give on the line.
func _combined(own: PhysicsMaterial, line: Dictionary) -> PhysicsMaterial:
	var material := _material_of(line)
	if own:
		material.bounce = maxf(material.bounce + (-own.bounce if own.absorbent else own.bounce), 0)
		if own.rough or (own.friction < material.friction and not material.rough):
			material.friction = own.friction
			material.rough = own.rough
	return material


func _add_stand_in(body: PhysicsBody3D, lines: Array) -> void:
	var holder: CollisionShape3D = Extras.shapes_of(body)[0]
	var faces: PackedVector3Array = holder.transform * holder.shape.get_faces()
	var stand_in := StaticBody3D.new()
	var owner_id := stand_in.create_shape_owner(stand_in)
	for line: Dictionary in lines:
		var shape := ConcavePolygonShape3D.new()
		var end: int = line.firstTriangle + line.triangleCount
		shape.set_faces(faces.slice(3 * line.firstTriangle, 3 * end))
		stand_in.shape_owner_add_shape(owner_id, shape)
	stand_in.transform = body.global_transform
	add_child(stand_in)
	_stand_ins[body] = stand_in


func _touch(body: PhysicsBody3D, step: Vector3) -> KinematicCollision3D:
	return body.move_and_collide(step + Vector3.DOWN * TOUCH, true, 0.001, true)


func _line_at(touch: KinematicCollision3D) -> Dictionary:
	var body := touch.get_collider()
	if not _stand_ins.has(body):
		return _lines[body][touch.get_collider_shape_index()] if _lines.has(body) else {}
	var stand_in: Node3D = _stand_ins[body]
	var back: Transform3D = stand_in.transform * body.global_transform.affine_inverse()
	var reach := touch.get_normal() * TOUCH
	var ray := PhysicsRayQueryParameters3D.create(
		back * (touch.get_position() + reach), back * (touch.get_position() - reach)
	)
	var hit := stand_in.get_world_3d().direct_space_state.intersect_ray(ray)
	return _lines[body][hit.shape] if hit and hit.collider == stand_in else {}
