extends "box.gd"
## Shows the box and the bubble on each screen, and gives what does not fit. With a folder, it keeps the pictures.


func run(input):
	Hatchery.text_values.hero = "Sam"
	var found := {"faults": [], "seen": 0}
	for screen in input.screens:
		var view := SubViewport.new()
		view.size = Vector2i(screen[0], screen[1])
		view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		add_child(view)
		for look in ["box", "2d", "3d"]:
			var speaker = make_speaker(look, view)
			box = load("res://addons/hatchery/ui/%s.tscn" % ("dialogue_box" if look == "box" else "speech_bubble")).instantiate()
			box.letters_per_second = 0
			box.shows_buttons = look == "box"
			view.add_child(box)
			for locale in ["en", "ar"]:
				TranslationServer.set_locale(locale)
				Hatchery.start()
				Hatchery.start_scene("shown")
				for moment in ["line", "choice", "backlog"] if look == "box" else ["line", "choice"]:
					if moment == "choice":
						Hatchery.advance()
					elif moment == "backlog":
						box.show_backlog()
					for _frame in 10:
						await get_tree().process_frame
					var title := "%dx%d-%s-%s-%s" % [screen[0], screen[1], look, locale, moment]
					found.seen += 1
					found.faults += faults(view, look, locale, moment).map(func(fault): return title + ": " + fault)
					if input.get("pictures"):
						view.get_texture().get_image().save_png("%s/%s.png" % [input.pictures, title])
			box.free()
			speaker.free()
		view.free()
	return found


func make_speaker(look, view):
	var world := Node.new()
	view.add_child(world)
	var speaker: Node
	if look == "3d":
		speaker = MeshInstance3D.new()
		speaker.mesh = CapsuleMesh.new()
		speaker.position = Vector3(0, -2.5, -6)
		world.add_child(Camera3D.new())
	else:
		speaker = Sprite2D.new()
		speaker.texture = load("res://ada.png")
		speaker.position = Vector2(view.size) * Vector2(0.2, 0.8)
	speaker.add_to_group("speaker_ada")
	world.add_child(speaker)
	return world


func faults(view, look, locale, moment):
	var panel: Rect2 = part("Panel").get_global_rect()
	var letter: float = part("Text").get_theme_font_size("font_size")
	var point: Vector2 = load("res://addons/hatchery/ui/screen_point.gd").over(get_tree().get_first_node_in_group("speaker_ada"), view)
	var checks := {
		"it leaves the screen": view.get_visible_rect().encloses(part("Panel").get_parent().get_global_rect()),
		"the text is too small": letter >= 10 and letter >= mini(view.size.x, view.size.y) / 40.0,
		"it runs the wrong way": part("Text").is_layout_rtl() == (locale == "ar"),
		"the line is cut": moment != "line" or panel.encloses(box._words.get_global_rect()),
		"it is not at the speaker": look == "box" or (panel.grow(2 * letter).has_point(point) and not panel.has_point(point)),
	}
	return checks.keys().filter(func(fault): return not checks[fault])
