extends "manual.gd"
## Uses the dialogue box in a game that has menus and an interaction of its own.

var releases := 0


func run(input):
	TranslationServer.set_locale("en")
	get_tree().root.size = Vector2i(1152, 648)
	var backdrop := ColorRect.new()
	backdrop.size = Vector2(1152, 648)
	backdrop.color = Color.DARK_SLATE_GRAY
	add_child(backdrop)
	box = load("res://addons/hatchery/ui/dialogue_box.tscn").instantiate()
	add_child(box)
	Hatchery.text_values.hero = "[color=red]Sam"
	Hatchery.start()
	Engine.time_scale = 0
	Hatchery.start_scene("styled")
	var found := {"typing": [box.is_typing()]}
	await wait_until(func(): return not box.is_typing())
	found.typing.append(box.is_typing())
	await send(key(KEY_ENTER))
	await wait_until(func(): return false, 300)
	var styled = box.find_children("*", "RichTextLabel", true, false).filter(func(each): return each.is_visible_in_tree())
	found.styled = styled.map(func(each): return [each.get_parsed_text(), each.bbcode_enabled])
	found.plain = shown()
	if input.get("picture"):
		get_viewport().get_texture().get_image().save_png(input.picture)
	await send(key(KEY_ENTER))
	found.chosen = shown()
	Engine.time_scale = 1
	box.letters_per_second = 0

	Hatchery.start()
	Hatchery.start_scene("plain")
	var menu := Button.new()
	menu.text = "Resume"
	menu.position = Vector2(550, 300)
	add_child(menu)
	found.menu_presses = 0
	menu.pressed.connect(func(): found.menu_presses += 1)
	await click(Vector2(560, 310))
	found.after_menu = shown()
	await click(Vector2(600, 10))
	found.after_backdrop = shown()
	menu.free()
	backdrop.free()
	await send(key(KEY_ENTER))
	found.releases = [releases, Hatchery.is_busy()]
	await send(key(KEY_ENTER))
	found.releases += [releases, Hatchery.is_busy()]

	Hatchery.advance()
	for is_down in [true, false]:
		var touch := InputEventScreenTouch.new()
		touch.position = Vector2(600, 10)
		touch.pressed = is_down
		Input.parse_input_event(touch)
		Input.flush_buffered_events()
	found.after_tap = shown()

	found.locales = {}
	for locale in ["zh_HK", "zh_Hant", "zh_TW", "zh_CN", "zh_SG", "zh", "de"]:
		TranslationServer.set_locale(locale)
		found.locales[locale] = Hatchery.name_of("characters", "ada")
	found.failures = []
	Hatchery.failed.connect(func(message): found.failures.append(message))
	for made in input.unknown + input.unknown.slice(-1):
		Hatchery.callv(made[0], made.slice(1))
	found.buses = range(AudioServer.bus_count).map(AudioServer.get_bus_name)
	return found


func _unhandled_input(event):
	if event.is_action_released("ui_accept") or event is InputEventScreenTouch:
		releases += 1
		Hatchery.start_scene("plain")


func wait_until(is_done, milliseconds = 10000):
	var deadline = Time.get_ticks_msec() + milliseconds
	while not is_done.call() and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
