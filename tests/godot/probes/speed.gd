extends Node
## Times, in milliseconds. The jobs take turns, so that a busy machine slows all alike.

const Autoload := preload("res://addons/hatchery/hatchery.gd")


func run(input):
	var times := {}
	var masters := {}
	var walks := {}
	for name in input.games:
		masters[name] = Autoload.Files.new(input.games[name]).read_master()
		walks[name] = range(10).map(walk.bind(masters[name], int(input.actions)))
	for _round in input.rounds:
		var started := Time.get_ticks_usec()
		var parsed = JSON.parse_string(FileAccess.get_file_as_string("res://data/game_data_master.json"))
		note(times, "parse", started)
		started = Time.get_ticks_usec()
		var autoload := Autoload.new()
		assert(autoload.start() and parsed)
		autoload.available()
		note(times, "ready", started)
		autoload.free()
		parsed = null
		for name in masters:
			for lists in [false, true]:
				var stories = walks[name].map(func(_walk): return Autoload.Story.new(masters[name]))
				var count := 0
				for story in stories:
					story.start()
				started = Time.get_ticks_usec()
				for rank in stories.size():
					for action in walks[name][rank]:
						stories[rank].act(action)
						count += 1
						if lists:
							stories[rank].available()
				note(times, name + (" listed" if lists else ""), started, count)
	return times


func note(times, name, started, count = 1):
	times.get_or_add(name, []).append((Time.get_ticks_usec() - started) / 1000.0 / count)


func walk(rank, master, length):
	var random := RandomNumberGenerator.new()
	random.seed = rank
	var story := Autoload.Story.new(master)
	var actions := []
	story.start()
	while actions.size() < length and story.available():
		actions.append(story.available()[random.randi() % story.available().size()])
		story.act(actions[-1])
	return actions
