extends Node
## Runs lists of calls on the autoload, and notes each signal and each result.

var heard := []
var kept := {}
var skills := []
var level := 3
var pockets := {"rope": 1}


func run(input):
	TranslationServer.set_locale("en")
	Hatchery.line_said.connect(func(line): heard.append("line " + line.text))
	Hatchery.choice_offered.connect(func(options): heard.append("choice " + "|".join(options.map(func(each): return each.text))))
	Hatchery.command_issued.connect(on_command)
	Hatchery.value_changed.connect(func(address, before, after): if address.begins_with("fact") or address == "player.coins": heard.append("%s %s>%s" % [address, before, after]))
	Hatchery.quest_changed.connect(func(quest, state): heard.append("quest %s %d" % [quest, state]))
	Hatchery.room_entered.connect(func(room): heard.append("room " + room))
	Hatchery.idle.connect(func(): heard.append("idle"))
	Hatchery.failed.connect(func(message): heard.append("failed " + message))
	var found := {}
	for title in input:
		heard = []
		for each in Hatchery.Json.with_ints(input[title]):
			var target = self if has_method(each[0]) else Hatchery
			var result = await target.callv(each[0], each.slice(1))
			if result != null and not is_same(result, true):
				heard.append(result)
		found[title] = heard
	return found


func on_command(command, args):
	heard.append("command %s %s" % [command, args])
	if command == "wait":
		Hatchery.hold()
	if command == "roll_stats":
		Hatchery.set_value("fact.strength", args[0])
		skills.append("swim")
	if command == "pay":
		Hatchery.add_value("player.coins", args[0])


func has_skill(skill):
	heard.append("asked " + skill)
	return skill in skills


## Registers a function that gives one answer. With none, it is this probe's method of that name.
func register(function, answer = null):
	skills = []
	Hatchery.register_function(function, Callable(self, function) if answer == null else func(): return answer)


func be_autoload(title):
	name = title


func music():
	return Hatchery.sound.playing("music").from


func line_has(key):
	return Hatchery.current_line()[key]


func keep():
	kept = JSON.parse_string(JSON.stringify(Hatchery.save()))


func take(saved):
	kept = saved


func go_back(changes = {}):
	return Hatchery.restore(kept.merged(changes, true))


func forget():
	heard.clear()


func ask(method):
	return Hatchery.story.call(method) if Hatchery.story.has_method(method) else Hatchery.story.get(method)


func put(path, text):
	FileAccess.open(path, FileAccess.WRITE).store_string(text if text is String else JSON.stringify(text, "", false))


func publish(master):
	put("res://data/game_data_master.json", master)
	Hatchery.reload()


func publish_and_wait(master):
	put("res://data/game_data_master.json", master)
	await Hatchery.reloaded


func speak_in(locale, names):
	TranslationServer.set_locale(locale)
	Hatchery.text_values = names


## Counts what one call leads to, over many new games.
func tally(first, games, method, args):
	var counts := {}
	for game in games:
		Hatchery.start(int(first) * games + game)
		heard = []
		Hatchery.callv(method, args)
		counts[heard[0]] = counts.get(heard[0], 0) + 1
	heard = []
	return counts


## Replaces each part of a save, at every depth, with values of other types. Counts those that were refused cleanly.
func damage():
	var counts := {"refused": 0, "changed_play": 0}
	for path in paths_in(kept, []):
		for wrong in [null, "x", -7, 1e300, [], [null], {}, {"kind": "line"}]:
			Hatchery.restore(kept)
			var before := JSON.stringify(Hatchery.save())
			var broken := kept.duplicate(true)
			Hatchery.Json.at(broken, path.slice(0, -1))[path[-1]] = wrong
			if not Hatchery.restore(broken):
				counts.refused += 1
				counts.changed_play += int(JSON.stringify(Hatchery.save()) != before)
			for _step in 4:
				Hatchery.advance()
				Hatchery.choose(0)
				Hatchery.release()
			Hatchery.save()
	heard = []
	return counts


func paths_in(value, above):
	var found := []
	for key in value.keys() if value is Dictionary else (range(value.size()) if value is Array else []):
		found += [above + [key]] + paths_in(value[key], above + [key])
	return found


## A folder in the way makes the move fail once the new file is whole, as a virus scanner can on Windows.
func block(path, is_blocked):
	if is_blocked:
		DirAccess.make_dir_recursive_absolute(path.path_join("inside"))
	else:
		DirAccess.remove_absolute(path.path_join("inside"))
		DirAccess.remove_absolute(path)
