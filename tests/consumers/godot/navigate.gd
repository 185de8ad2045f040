# Prints the paths that Godot finds on the imported level's navigation mesh, between the ends in ends.json.
extends SceneTree

func _init():
	var file = File.new()
	file.open("res://ends.json", File.READ)
	var navigation = Navigation.new()
	navigation.add_child(load("res://level.glb").instance())
	root.add_child(navigation)
	yield(self, "idle_frame")
	var paths = []
	for ends in JSON.parse(file.get_as_text()).result:
		var points = []
		for point in navigation.get_simple_path(Vector3(ends[0], 0, -ends[1]), Vector3(ends[2], 0, -ends[3])):
			points.append([point.x, -point.z])
		paths.append(points)
	print("RESULT ", JSON.print(paths))
	quit()
