extends "box.gd"
## What may come in the middle of a dialogue: a pause menu, a load, a level that goes, a scene that the game plays.


class Stage:
	extends Node
	signal done


func run(_input):
	set_process_unhandled_input(false)
	TranslationServer.set_locale("en")
	get_tree().root.size = Vector2i(1152, 648)
	box = load("res://addons/hatchery/ui/speech_bubble.tscn").instantiate()
	box.letters_per_second = 0
	add_child(box)
	Hatchery.text_values.hero = "Sam"
	var found := {}

	var stage := Stage.new()
	add_child(stage)
	Hatchery.register_command("fade", func(_seconds):
		for _step in 3:
			await stage.done)
	found.abandoned = []
	for last in [stage.done.emit, func(): stage.queue_free()]:
		begin("fading")
		for step in [stage.done.emit, stage.done.emit, last]:
			step.call()
			await frames()
			found.abandoned.append(shown())

	var other := Stage.new()
	add_child(other)
	Hatchery.register_command("fade", func(_seconds): await other.done)
	begin("fading")
	Hatchery.end_dialogue()
	Hatchery.play_scene("long")
	await frames()
	found.played_after_end = [shown()]
	other.done.emit()
	found.played_after_end.append(shown())

	begin("long")
	var saved := Hatchery.save()
	box.is_skipping = true
	Hatchery.restore(saved)
	await frames()
	found.loaded = [box.is_skipping, Hatchery.is_skipping]

	box.is_skipping = false
	begin("long")
	var ctrl := key(KEY_CTRL) as InputEventKey
	ctrl.pressed = true
	get_viewport().push_input(ctrl)
	get_tree().root.propagate_notification(NOTIFICATION_APPLICATION_FOCUS_OUT)
	box._process(1.0)
	found.unfocused = shown()
	await send(key(KEY_CTRL))

	var menu := Button.new()
	menu.process_mode = PROCESS_MODE_ALWAYS
	add_child(menu)
	begin("long")
	box.auto_advance = true
	get_tree().paused = true
	menu.grab_focus()
	box._process(10.0)
	found.paused = [shown()]
	menu.release_focus()
	box._process(10.0)
	found.paused.append(shown())
	box.auto_advance = false
	found.menu_focus = []
	for scene in ["long", "loop"]:
		begin(scene)
		Hatchery.advance()
		for change in [
			func(): get_tree().root.size += Vector2i(8, 8),
			func(): TranslationServer.set_locale("ar" if TranslationServer.get_locale() == "en" else "en"),
		]:
			menu.grab_focus()
			change.call()
			await frames()
			found.menu_focus.append(menu.has_focus())
	get_tree().paused = false
	menu.free()

	var holding := func(_scene): Hatchery.hold()
	Hatchery.scene_ended.connect(holding, CONNECT_ONE_SHOT)
	begin("loop")
	Hatchery.advance()
	Hatchery.end_dialogue()
	await frames()
	found.left = shown()

	Hatchery.start()
	remove_child(box)
	Hatchery.start_scene("long")
	add_child(box)
	await frames()
	found.put_back = shown()

	var speaker := Node2D.new()
	speaker.position = Vector2(500, 400)
	add_child(speaker)
	box.speakers.ada = speaker
	await frames()
	var at_rest: Rect2 = part("Panel").get_global_rect()
	Hatchery.advance()
	await frames()
	found.speaker_freed = [part("Panel").get_global_rect().size.x < at_rest.size.x]
	speaker.free()
	await frames()
	found.speaker_freed.append_array([part("Panel").get_global_rect().size.x == at_rest.size.x, shown()])

	begin("long")
	Hatchery.advance()
	box.free()
	box = load("res://addons/hatchery/ui/dialogue_box.tscn").instantiate()
	add_child(box)
	await frames()
	found.box_freed = shown()

	begin("fading")
	Hatchery.reload()
	await frames()
	found.republished = [shown()]
	other.done.emit()
	found.republished.append(shown())

	begin("shaking")
	found.not_awaited = shown()
	other.done.emit()

	var any_number := GDScript.new()
	any_number.source_code = "var got = []\nfunc note(...words): got.append(words)"
	any_number.reload()
	var noter = any_number.new()
	Hatchery.register_command("note", noter.note)
	begin("waiting")
	found.variadic = noter.got
	Hatchery.start()
	await frames()
	return found


func begin(scene):
	Hatchery.start()
	Hatchery.start_scene(scene)


func frames():
	for _frame in 6:
		await get_tree().process_frame
