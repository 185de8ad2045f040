# Prints the imported level's static bodies, and where a ray from the spawn meets a wall.
extends SceneTree

func bodies_under(node):
	var names = [node.name] if node is StaticBody else []
	for child in node.get_children():
		names += bodies_under(child)
	return names

func _init():
	var level = load("res://level.glb").instance()
	root.add_child(level)
	# Bodies join the physics world a step after they join the tree.
	yield(self, "physics_frame")
	yield(self, "physics_frame")
	var hit = root.world.direct_space_state.intersect_ray(Vector3(7.5, -4.4, 0), Vector3(7.5, 5, 0))
	print("RESULT ", JSON.print({"bodies": bodies_under(level), "y": hit.position.y if hit else null}))
	quit()
