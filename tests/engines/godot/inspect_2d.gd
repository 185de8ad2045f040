extends Node
## For each job of trials.json, loads a scene, and prints what its nodes hold and a picture of it.


## With no editor, nothing has imported the images.
class ImageLoader:
	extends ResourceFormatLoader

	func _get_recognized_extensions() -> PackedStringArray:
		return ["png", "jpg"]

	func _handles_type(type: StringName) -> bool:
		return type == &"Texture2D"

	func _load(path: String, _original: String, _threads: bool, _cache: int) -> Variant:
		var image := Image.new()
		image.load_png_from_buffer(FileAccess.get_file_as_bytes(path))
		return ImageTexture.create_from_image(image)


func _facts_of(node: Node) -> Dictionary:
	var facts := {type = node.get_class(), name = node.get_meta("name", ""), properties = node.get_meta("properties", {})}
	if node is Path2D:
		facts.length = node.curve.get_baked_length()
	if node is NavigationRegion2D:
		var way := NavigationServer2D.map_get_path(node.get_navigation_map(), Vector2(100, 100), Vector2(900, 100), true)
		facts.way = Array(way).map(func(point: Vector2) -> Array: return [point.x, point.y])
	return facts


func _ready() -> void:
	var loader := ImageLoader.new()
	ResourceLoader.add_resource_format_loader(loader, true)
	RenderingServer.set_default_clear_color(Color.WHITE)
	var jobs: Array = JSON.parse_string(FileAccess.get_file_as_string("res://trials.json"))
	for number in jobs.size():
		var view: Dictionary = jobs[number].view
		var port := SubViewport.new()
		port.size = Vector2i(view.width, view.height)
		port.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		add_child(port)
		port.canvas_transform = Transform2D(0, Vector2.ONE * view.scale / 100, 0, Vector2(-view.left, view.top) * view.scale)
		var level: Node2D = load("res://" + jobs[number].level).instantiate()
		level.process_mode = Node.PROCESS_MODE_DISABLED
		port.add_child(level)
		for frame in 8:
			await RenderingServer.frame_post_draw
		var picture := "data:image/png;base64," + Marshalls.raw_to_base64(port.get_texture().get_image().save_png_to_buffer())
		print("frames ", JSON.stringify([number, {picture = picture, nodes = level.find_children("*").map(_facts_of)}]))
		port.free()
	ResourceLoader.remove_resource_format_loader(loader)
	get_tree().quit()
