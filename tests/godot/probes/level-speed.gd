extends Node
## Times, in milliseconds, a change of a value in a level of many nodes, and in one of none.


func run(input):
	var times := {}
	Hatchery.start()
	for name in ["empty", "full"]:
		for id in Hatchery.ids("room_elements") if name == "full" else []:
			var thing := Node2D.new()
			var element = load("res://addons/hatchery/nodes/element.gd").new()
			element.kind = "use"
			element.element = id
			thing.add_child(element)
			add_child(thing)
		await get_tree().process_frame
		times[name] = []
		for _round in input.rounds:
			var started := Time.get_ticks_usec()
			Hatchery.add_value("player.coins", 1)
			times[name].append((Time.get_ticks_usec() - started) / 1000.0)
	return times
