extends Node
## Makes calls from inside signals, and the same calls from outside, while the story is held at that signal.

const SIGNALS := ["line_said", "choice_offered", "command_issued", "value_changed", "room_entered", "enemy_defeated", "scene_started", "scene_ended", "idle", "restarted"]

var heard := []
var due := {}
var is_inside := false
var put_off := []
var kept := {}


class Level:
	extends Node

	func _on_command_issued(command: String, args: Array) -> void:
		if command == "wait":
			Hatchery.hold()
			await get_tree().create_timer(args[0]).timeout
			Hatchery.release()


class Bystander:
	extends Node

	func _on_command_issued(_command: String, _args: Array) -> void:
		pass


func run(input):
	input = Hatchery.Json.with_ints(input)
	var found := {"freed_holder": await change_level(0), "freed_bystander": await change_level(1)}
	found.save_growth = growth()
	for each in SIGNALS:
		var count = Hatchery.get_signal_list().filter(func(listed): return listed.name == each)[0].args.size()
		Hatchery.connect(each, [func(): hear(each), func(a): hear(each, a), func(a, b): hear(each, [a, b]), func(a, b, c): hear(each, [a, b, c])][count])
	Hatchery.start(1)
	Hatchery.talk("ann")
	kept = Hatchery.save()
	found.cases = input.cases.map(func(each): return [play(each, true), play(each, false)])
	return found


func hear(title, what = null):
	heard.append([title, what])
	if due and due.signal == title:
		due.skipped -= 1
		if due.skipped < 0:
			var made = due.call
			due = {}
			if is_inside:
				make(made)
			else:
				put_off = made
				if title != "idle":
					Hatchery.hold()


func make(made):
	Hatchery.callv(made[0], [kept] if made[0] == "restore" else made.slice(1))


func play(each, inside):
	heard = []
	is_inside = inside
	due = each.duplicate()
	for made in [["start", 1]] + each.walk:
		make(made)
		if put_off:
			make(put_off)
			put_off = []
			Hatchery.release()
	var was_made := due.is_empty()
	due = {}
	return {"was_made": was_made, "heard": heard.filter(func(one): return one[0] != "idle"), "save": Hatchery.save()}


## Frees one of two listeners during the manual's wait. Gives whether the story is still held, soon after and in the end.
func change_level(freed):
	var nodes := [Level.new(), Bystander.new()]
	for node in [nodes[1], nodes[0]] if freed == 0 else nodes:
		add_child(node)
		Hatchery.command_issued.connect(node._on_command_issued)
	Hatchery.start()
	Hatchery.advance()
	Hatchery.play_scene("pause")
	var held := [Hatchery.current_line().is_empty()]
	nodes[freed].free()
	await get_tree().process_frame
	held.append(Hatchery.current_line().is_empty())
	await get_tree().create_timer(0.6).timeout
	held.append(Hatchery.current_line().is_empty())
	nodes[1 - freed].free()
	return held


## By how much a save grows when a game mirrors a value at each frame, while a choice waits.
func growth():
	Hatchery.start()
	Hatchery.advance()
	Hatchery.play_scene("menu")
	var sizes := []
	for _frame in 50:
		Hatchery.set_value("player.coins", 5)
		Hatchery.set_value("fact.told", 99)
		Hatchery.add_value("player.coins", 0)
		sizes.append(JSON.stringify(Hatchery.save()).length())
	return sizes[-1] - sizes[0]
