extends Node
## Runs the manual's script, then uses the dialogue box and the journal that a player would see.

var box: Node


func run(_input):
	TranslationServer.set_locale("en")
	get_tree().root.size = Vector2i(1152, 648)
	var found := {"compiles": load("res://snippets.gd").can_instantiate()}
	var main: Node = load("res://main.gd").new()
	get_tree().root.add_child(main)
	box = main.get_child(0)
	found.first = shown()
	found.typing = [box.is_typing()]
	await click(Vector2(10, 10))
	found.typing.append(box.is_typing())
	await send(pad(JOY_BUTTON_A))
	found.closed = shown()
	Hatchery.talk("ada")
	await get_tree().create_timer(0.1).timeout
	found.fits_again = part("Panel").get_global_rect().encloses(part("Text").get_global_rect())
	Hatchery.advance()

	var journal: Node = load("res://addons/hatchery/ui/journal.tscn").instantiate()
	main.add_child(journal)
	var translation := Translation.new()
	translation.locale = "en"
	translation.add_message("Yes", "a translation of the game's")
	TranslationServer.add_translation(translation)
	box.letters_per_second = 0
	box.choice_delay_seconds = 1000
	Hatchery.play_scene("rich")
	found.rich = shown()
	found.look = [part("Portrait").texture.resource_path, part("Speaker").has_theme_color_override("font_color")]
	found.voices = [part("Voice").stream.resource_path, part("Voice").playing]
	TranslationServer.set_locale("fr_BE")
	await get_tree().process_frame
	found.french = shown()
	found.voices.append(Hatchery.current_line().voice)
	TranslationServer.set_locale("en")
	await send(key(KEY_ENTER))
	await send(key(KEY_ENTER))
	found.options = shown()
	found.is_untranslated = not part("Options").get_child(0).can_auto_translate() or part("Options").get_child(0).atr("Yes") == "Yes"
	box.choice_delay_seconds = 0
	await send(key(KEY_J))
	await send(key(KEY_ENTER))
	found.journal = texts_in(journal)
	await send(pad(JOY_BUTTON_B))
	var saved := Hatchery.save()
	await send(pad(JOY_BUTTON_DPAD_DOWN))
	await send(pad(JOY_BUTTON_A))
	found.by_pad = shown()
	Hatchery.restore(saved)
	await get_tree().create_timer(0.1).timeout
	found.restored = shown()
	await click(part("Options").get_child(0).get_global_rect().get_center())
	await get_tree().create_timer(0.1).timeout
	found.long_line_fits = get_viewport().get_visible_rect().encloses(part("Panel").get_global_rect())
	found.pages = 0
	while Hatchery.is_busy() and found.pages < 100:
		await send(key(KEY_SPACE))
		found.pages += 1
	return found


func part(unique):
	return box.get_node("%" + unique)


func shown():
	return texts_in(box).filter(func(text): return text != "›")


func texts_in(node):
	var visible = node.find_children("*", "Control", true, false).filter(func(each): return each.is_visible_in_tree())
	return visible.filter(func(each): return each is Label or each is Button).map(func(each): return each.text)


func key(code):
	var event := InputEventKey.new()
	event.keycode = code
	return event


func pad(index):
	var event := InputEventJoypadButton.new()
	event.button_index = index
	return event


func click(at):
	var motion := InputEventMouseMotion.new()
	motion.position = at
	get_viewport().push_input(motion, true)
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = at
	await send(event)


func send(event):
	await get_tree().process_frame
	for is_down in [true, false]:
		var copy = event.duplicate()
		copy.pressed = is_down
		get_viewport().push_input(copy, true)
	await get_tree().process_frame
