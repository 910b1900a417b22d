extends Node
## Times the addon and Dialogue Manager on the same lines, in milliseconds. They take turns.


func run(input):
	var manager = get_node("/root/DialogueManager")
	var times := {}
	Hatchery.line_said.connect(func(_line): pass)
	for name in input.scripts:
		var resource = manager.create_resource_from_text(input.scripts[name])
		for _round in input.rounds:
			Hatchery.reload()
			Hatchery.start()
			var started := Time.get_ticks_usec()
			Hatchery.start_scene(name)
			note(times, name + " first", started)
			var ours := 0
			while Hatchery.is_busy():
				ours += 1
				Hatchery.advance()
			note(times, name + " ours", started, ours)
			started = Time.get_ticks_usec()
			var line = await manager.get_next_dialogue_line(resource, "start", [{"n": 0}])
			var theirs := 0
			while line:
				theirs += 1
				line = await manager.get_next_dialogue_line(resource, line.next_id, [{"n": 0}])
			note(times, name + " theirs", started, theirs)
			assert(ours == input.lines and theirs == input.lines)
	return times


func note(times, name, started, count = 1):
	times.get_or_add(name, []).append((Time.get_ticks_usec() - started) / 1000.0 / count)
