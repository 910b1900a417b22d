extends Node
## Plays a sample through its own buttons or its level, and the dialogue box, as a player would.

var said := []
var pushed := []
var peak := 0.0
var capture := AudioEffectCapture.new()


func run(input):
	AudioServer.add_bus_effect(0, capture)
	Hatchery.sound.begin_recording()
	Hatchery.line_said.connect(func(line): said.append(line.text))
	var main: Node = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	get_tree().root.add_child(main)
	get_tree().current_scene = main
	# The sample has started its own game, as it does for a player.
	Hatchery._reader.dice.random.seed = int(input.seed)
	var player := get_tree().get_first_node_in_group("player")
	Engine.time_scale = 1 if player else 8
	await get_tree().process_frame
	for action in input.actions + [""]:
		if action.begins_with("picture "):
			await get_tree().create_timer(2.5 * Engine.time_scale).timeout
			get_viewport().get_texture().get_image().save_png(action.trim_prefix("picture "))
			continue
		while Hatchery.is_busy() and Hatchery.current_options().is_empty() and action != "journal":
			await press(KEY_ENTER)
		if action == "journal":
			await press(KEY_J)
		elif action.begins_with("choose "):
			await get_tree().create_timer(0.5).timeout
			for option in Hatchery.current_options().slice(0, int(action)):
				if option.open:
					await press(KEY_DOWN)
			await press(KEY_ENTER)
		elif action.begins_with("force "):
			Hatchery.act(action.trim_prefix("force "))
		elif action.begins_with("push "):
			await walk(player, main.get_node(action.trim_prefix("push ")).global_position)
			pushed.append([Hatchery.place().room, prompt()])
		elif action.begins_with("repeat "):
			while action.trim_prefix("repeat ") in Hatchery.available() and await act_in_level(main, player, action.trim_prefix("repeat ")):
				while Hatchery.is_busy():
					await press(KEY_ENTER)
		elif action and player:
			if not await act_in_level(main, player, action):
				return {"missing": "%s, at %s in %s" % [action, player.position, Hatchery.place().room]}
		elif action:
			var button := main.find_child(action, true, false)
			if button == null or button.disabled:
				return {"missing": action}
			button.grab_focus()
			await press(KEY_ENTER)
	var deadline := Time.get_ticks_msec() + (0 if input.get("is_silent") else 5000)
	while peak < 0.01 and Time.get_ticks_msec() < deadline:
		await press(KEY_SHIFT)
	var started = Hatchery.sound.recorded_events().filter(func(entry): return entry.outcome == "started")
	return {
		"said": said,
		"pushed": pushed,
		"run": Hatchery.save().get("played"),
		"journal": Hatchery.journal(),
		"peak": peak,
		"clips": started.map(func(entry): return entry.voice.clip),
		"files": files_in("res://"),
	}


## Walks there with the arrow keys, by way of the middle of the room, and presses Enter.
func act_in_level(main, player, action):
	var parts = main.find_children("Hatchery*", "Node", true, false)
	var rooms := {}
	for part in parts.filter(func(each): return "room" in each):
		rooms[part.room] = part.get_parent().global_position
	var here = Hatchery.place().room
	await walk(player, rooms[here])
	if action.begins_with("enter "):
		for part in [0.25, 0.5, 0.75, 1.0]:
			await walk(player, rooms[here].lerp(rooms[action.trim_prefix("enter ")], part))
		return Hatchery.place().room == action.trim_prefix("enter ")
	for part in parts:
		if part.has_method("action") and part.action() == action and part.room_id() == here:
			await walk(player, part.sensor().global_position.move_toward(rooms[here], 23))
			var taken := []
			part.activated.connect(taken.append.bind(true), CONNECT_ONE_SHOT)
			await press(KEY_ENTER)
			return not taken.is_empty()
	return false


func walk(player, goal):
	for frame in 200:
		var way: Vector2 = goal - player.global_position
		var is_there := way.length() < 5 or Hatchery.is_busy() or frame == 199
		var reach := maxf(2, way.length() * 0.38)
		for key in [[KEY_LEFT, -way.x], [KEY_RIGHT, way.x], [KEY_UP, -way.y], [KEY_DOWN, way.y]]:
			var event := InputEventKey.new()
			event.keycode = key[0]
			event.pressed = key[1] > reach and not is_there
			if event.pressed != Input.is_key_pressed(key[0]):
				Input.parse_input_event(event)
		await get_tree().process_frame
		await get_tree().physics_frame
		if is_there:
			return


func prompt():
	var label = Hatchery.get_node("Level").find_children("*", "Label", true, false)[0]
	return label.text if label.visible else ""


func press(key):
	for is_down in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.pressed = is_down
		get_viewport().push_input(event)
	await get_tree().process_frame
	for frame in capture.get_buffer(capture.get_frames_available()):
		peak = maxf(peak, absf(frame.x))


func files_in(folder):
	var found = Array(DirAccess.get_files_at(folder)).map(func(file): return folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		found += files_in(folder.path_join(inner))
	return found
