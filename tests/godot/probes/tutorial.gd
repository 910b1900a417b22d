extends Node
## Runs the tutorial's scene, and clicks its buttons as a player would.


func run(input):
	TranslationServer.set_locale("en")
	var said := []
	var hatchery := get_node("/root/Hatchery")
	hatchery.line_said.connect(func(line): said.append(line.text))
	get_tree().root.size = Vector2i(1152, 648)
	get_tree().change_scene_to_file("res://main.tscn")
	for text in input.buttons:
		for frame in 4:
			await get_tree().process_frame
		for button in get_tree().current_scene.find_children("", "Button"):
			if button.text == text and button.is_visible_in_tree():
				click(button.get_global_rect().get_center())
				break
		if input.has("picture") and text == input.buttons[0] and said.size() == 1:
			await get_tree().create_timer(2).timeout
			get_viewport().get_texture().get_image().save_png(input.picture)
		while hatchery.is_busy():
			if hatchery.current_options().is_empty():
				hatchery.advance()
			else:
				hatchery.choose(hatchery.current_options()[-1].index)
			await get_tree().process_frame
	return {"said": said, "quest": hatchery.value("quests.the_lost_ring.state"), "coins": hatchery.value("player.coins")}


func click(at):
	var motion := InputEventMouseMotion.new()
	motion.position = at
	get_viewport().push_input(motion, true)
	for is_down in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.position = at
		event.pressed = is_down
		get_viewport().push_input(event, true)
