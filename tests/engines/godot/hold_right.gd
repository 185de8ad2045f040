extends Node


func _ready():
	Input.action_press("ui_right")
