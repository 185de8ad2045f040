extends RigidBody2D


func _ready():
	position = get_tree().get_first_node_in_group("spawn").global_position
	for trigger in get_tree().get_nodes_in_group("trigger"):
		trigger.body_entered.connect(func(body): if body == self: print("Reached ", trigger.get_meta("name")))


func _physics_process(_delta):
	apply_torque(20000 * Input.get_axis("ui_left", "ui_right"))


func _draw():
	draw_circle(Vector2.ZERO, 25, Color.CRIMSON)
	draw_line(Vector2.ZERO, Vector2(25, 0), Color.WHITE, 3)
