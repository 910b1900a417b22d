extends Node
## Runs the tutorial's script, and presses its buttons as a player would.


func run(input):
	TranslationServer.set_locale("en")
	var said := []
	var hatchery := get_node("/root/Hatchery")
	hatchery.line_said.connect(func(line): said.append(line.text))
	var main: Node = load("res://main.gd").new()
	get_tree().root.add_child(main)
	main.get_child(0).letters_per_second = 0
	for action in input.actions:
		await get_tree().process_frame
		for button in main.find_children("", "Button", false, false):
			if button.text == action and not button.is_queued_for_deletion():
				button.pressed.emit()
				break
		if input.has("picture") and action == input.actions[0] and said.size() == 1:
			await get_tree().create_timer(0.3).timeout
			get_viewport().get_texture().get_image().save_png(input.picture)
		while hatchery.is_busy():
			if hatchery.current_options().is_empty():
				hatchery.advance()
			else:
				hatchery.choose(hatchery.current_options()[-1].index)
			await get_tree().process_frame
	return {"said": said, "quest": hatchery.value("quests.the_lost_ring.state"), "coins": hatchery.value("player.coins")}
