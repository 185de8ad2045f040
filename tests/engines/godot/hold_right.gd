extends Node

const Inspector := preload("inspect_2d.gd")

var _loader := Inspector.ImageLoader.new()


func _init():
	ResourceLoader.add_resource_format_loader(_loader)


func _ready():
	Input.action_press("ui_right")
