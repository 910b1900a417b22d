extends Node
## Opens a scene, then takes each step: an expression, after which it reads all that is said and notes the result.

var said := []
var heard := []
var failures := []
var warnings := []
var kept := {}
var reads := true


func run(input):
	Hatchery.line_said.connect(func(line): said.append(line.text))
	Hatchery.failed.connect(failures.append)
	Hatchery.proof_left.connect(func(message, quests): warnings.append([message, quests]))
	get_tree().node_added.connect(listen)
	if input.has("scene"):
		get_tree().change_scene_to_file(input.scene)
	await settle()
	var results := []
	for step in input.steps:
		var expression := Expression.new()
		expression.parse(step, ["H", "Bag"])
		results.append(JSON.parse_string(JSON.stringify(expression.execute([Hatchery, get_node_or_null("/root/Bag")], self))))
		if expression.has_execute_failed():
			results[-1] = "FAILED " + expression.get_error_text()
		await settle()
	Hatchery._recorder._write()
	var file = JSON.parse_string(FileAccess.get_file_as_string("user://hatchery_run.json"))
	return {"results": results, "said": said, "heard": heard, "failures": failures, "warnings": warnings, "file": file}


func listen(node):
	for name in ["activated", "finished", "refused", "appeared", "vanished", "opened"] if node.has_method("record_fields") else []:
		if node.has_signal(name):
			node.connect(name, heard.append.bind("%s %s" % [node.get_parent().name, name]))


func settle():
	for frame in 8:
		await get_tree().physics_frame
		while reads and Hatchery.current_line() and Hatchery.current_options().is_empty():
			Hatchery.advance()


func at(path):
	return get_tree().current_scene.get_node(path)


func go(x):
	at("Player").position.x = x


func press():
	for is_down in [true, false]:
		var event := InputEventKey.new()
		event.keycode = KEY_ENTER
		event.pressed = is_down
		Input.parse_input_event(event)


func prompt():
	var label = Hatchery.get_node("Level").find_children("*", "Label", true, false)[0]
	return label.text if label.visible else ""


func where():
	return [get_tree().current_scene.name, Hatchery.place().room, at("Player").position.x]


func keep():
	kept = JSON.parse_string(JSON.stringify(Hatchery.save()))


func bind_in_code(address):
	return Hatchery.bind_value(address, func(): return kept.get("count", 0), func(count): kept.count = count)


func win_at(wanted):
	Hatchery.command_issued.connect(func(command, _args): return command == wanted and Hatchery.set_value("fact.won", true))


func add_box():
	var box = load("res://addons/hatchery/ui/dialogue_box.tscn").instantiate()
	box.name = "Own"
	add_child(box)


func boxes():
	return get_tree().root.find_children("*", "CanvasLayer", true, false).filter(func(node): return node.has_method("proceed")).map(func(box): return box.name)
