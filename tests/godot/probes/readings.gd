extends Node
## Changes values under a level, and gives after each what is there and which nodes looked again.


class Counted:
	extends "res://addons/hatchery/nodes/element.gd"
	var looks := 0

	func refresh():
		looks += 1
		super()


func run(_input):
	var nodes := {}
	for id in ["rich", "told", "once"]:
		var thing := Node2D.new()
		nodes[id] = Counted.new()
		nodes[id].kind = "use"
		nodes[id].element = id
		thing.add_child(nodes[id])
		add_child(thing)
	await get_tree().process_frame
	var found := []
	for move in [
		func(): Hatchery.set_value("fact.told", 1),
		func(): Hatchery.set_value("player.coins", 5),
		func(): Hatchery.set_value("fact.told", 0),
		func(): Hatchery.use("once"),
		func():
			nodes.once.element = "rich"
			Hatchery.set_value("fact.told", 1),
		func(): Hatchery.start(),
	]:
		for node in nodes.values():
			node.looks = 0
		move.call()
		var there = nodes.keys().filter(func(id): return nodes[id].get_parent().visible)
		var looked = nodes.keys().filter(func(id): return nodes[id].looks > 0)
		found.append(" ".join(there) + " | " + " ".join(looked))
	return {"moves": found}
