# Prints the imported level's bodies that have shapes, and where a ray from the spawn meets a wall.
extends SceneTree

func bodies_under(node, type):
	var names = [node.name] if node.is_class(type) and not node.get_shape_owners().empty() else []
	for child in node.get_children():
		names += bodies_under(child, type)
	return names

func _init():
	var level = load("res://level.glb").instance()
	root.add_child(level)
	# Bodies join the physics world a step after they join the tree.
	yield(self, "physics_frame")
	yield(self, "physics_frame")
	var hit = root.world.direct_space_state.intersect_ray(Vector3(7.5, -4.4, 0), Vector3(7.5, 5, 0))
	var result = {"bodies": bodies_under(level, "StaticBody"), "rigid": bodies_under(level, "RigidBody")}
	result.y = hit.position.y if hit else null
	print("RESULT ", JSON.print(result))
	quit()
