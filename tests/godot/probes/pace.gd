extends "box.gd"
## Pauses, moods, auto-advance, skipping, the backlog, commands that await, and ending a dialogue.

var ran := []


class Stage:
	extends Node
	signal done

	func fade(_seconds):
		await done


func run(_input):
	set_process_unhandled_input(false)
	TranslationServer.set_locale("en")
	get_tree().root.size = Vector2i(1152, 648)
	box = load("res://addons/hatchery/ui/dialogue_box.tscn").instantiate()
	add_child(box)
	Hatchery.text_values.hero = "Sam"
	var found := {"failures": []}
	Hatchery.failed.connect(func(message): found.failures.append(message))
	var letters := []
	box.letter_typed.connect(func(letter, _speaker): letters.append(letter))
	box.letters_per_second = 10
	box.typing_sound = load("res://pop.wav")
	begin("timed")
	found.typed = []
	for seconds in [0.25, 0.9, 0.195, 0.06]:
		box._process(seconds)
		found.typed.append(part("Text").visible_characters)
	found.letters = letters.duplicate()
	found.is_heard = box._typing_player.playing

	box.letters_per_second = 0
	begin("moods")
	found.moods = []
	while Hatchery.is_busy():
		await wait_until(func(): return false, 50)
		found.moods.append([part("Speaker").text, part("Portrait").texture.resource_path])
		box.proceed()

	begin("long")
	await wait_until(func(): return false, 50)
	box.auto_advance = true
	found.auto = []
	for seconds in [0.2, 0.9, 2.0]:
		box._process(seconds)
		found.auto.append(shown()[-1])
	box.auto_advance = false
	var ctrl := key(KEY_CTRL) as InputEventKey
	ctrl.pressed = true
	Hatchery.start()
	get_viewport().push_input(ctrl)
	Hatchery.start_scene("long")
	await wait_until(func(): return false, 200)
	found.crouched = shown()
	get_viewport().push_input(ctrl)
	await wait_until(func(): return Hatchery.current_options())
	found.skipped = [shown(), box.is_skipping]
	await send(key(KEY_CTRL))
	Hatchery.choose(0)
	await send(key(KEY_PAGEUP))
	found.backlog = box.find_child("Backlog", true, false).find_children("*", "RichTextLabel", true, false).map(func(row): return row.get_parsed_text())
	await send(key(KEY_ENTER))
	found.after_backlog = shown()

	Hatchery.register_command("note", func(word): ran.append(word))
	begin("parting")
	found.ended = [Hatchery.end_dialogue(), Hatchery.is_busy(), Hatchery.value("fact.n"), ran.duplicate(), shown()]
	for scene in ["long", "loop"]:
		begin(scene)
		found["ended_" + scene] = [Hatchery.end_dialogue(), Hatchery.current_options().size()]

	found.awaited = []
	for ending in ["returns", "is freed", "restarts"]:
		var stage := Stage.new()
		add_child(stage)
		Hatchery.register_command("fade", stage.fade)
		begin("fading")
		var seen := [shown()]
		if ending == "restarts":
			var earlier := stage
			stage = Stage.new()
			add_child(stage)
			Hatchery.register_command("fade", stage.fade)
			begin("fading")
			earlier.done.emit()
		elif ending == "returns":
			stage.done.emit()
		else:
			stage.free()
		await wait_until(func(): return false, 50)
		found.awaited.append(seen + [shown()])
	var field := LineEdit.new()
	add_child(field)
	Hatchery.register_command("ask", func():
		field.grab_focus()
		Hatchery.set_value("fact.title", await field.text_submitted))
	begin("naming")
	await wait_until(func(): return false, 50)
	await send(key(KEY_ENTER))
	field.text = "Sir"
	await send(key(KEY_ENTER))
	found.named = shown()
	begin("tale")
	found.tale = [Hatchery.value("fact.n")]
	while Hatchery.is_busy():
		if found.tale.size() == 10:
			Hatchery.restore(JSON.parse_string(JSON.stringify(Hatchery.save())))
		found.tale.append(Hatchery.current_line().text)
		Hatchery.advance()
	var started := Time.get_ticks_msec()
	begin("waiting")
	await wait_until(func(): return Hatchery.current_line())
	found.waited = Time.get_ticks_msec() - started
	return found


func begin(scene):
	Hatchery.start()
	Hatchery.start_scene(scene)
