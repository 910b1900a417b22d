extends Node
## Plays a sample through its own buttons and the dialogue box, as a player would.

var said := []
var peak := 0.0
var capture := AudioEffectCapture.new()


func run(input):
	AudioServer.add_bus_effect(0, capture)
	Hatchery.sound.begin_recording()
	Hatchery.line_said.connect(func(line): said.append(line.text))
	var main: Node = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	get_tree().root.add_child(main)
	get_tree().current_scene = main
	Engine.time_scale = 8
	for action in input.actions + [""]:
		if action.begins_with("picture "):
			await get_tree().create_timer(20).timeout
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
		"journal": Hatchery.journal(),
		"peak": peak,
		"clips": started.map(func(entry): return entry.voice.clip),
		"files": files_in("res://"),
	}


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
