extends SceneTree
## Runs one probe once the autoloads stand, and prints what it found.


func _initialize() -> void:
	await process_frame
	var arguments := OS.get_cmdline_user_args()
	var script: GDScript = load(arguments[0])
	if script and script.can_instantiate():
		var probe: Node = script.new()
		root.add_child(probe)
		var found = await probe.run(JSON.parse_string(FileAccess.get_file_as_string(arguments[1])))
		print("FOUND ", JSON.stringify(found, "", false, true))
	quit()
