extends Node
## Plays scripts on directors with a clock of their own, then listens to the autoload's.

var now := 0.0
var capture := AudioEffectCapture.new()


func run(input):
	if input.has("volumes"):
		return {"volumes": volumes()}
	var found := {"recordings": input.scripts.map(record), "durations": {}}
	for id in Hatchery.ids("audio_clips"):
		var path: String = Hatchery.record("audio_clips", id).path
		if ResourceLoader.exists(path):
			found.durations[id] = load(path).get_length()
	AudioServer.add_bus_effect(0, capture)
	found.peaks = await listen()
	found.draws = [draws(int(input.seed), false), draws(int(input.seed), true)]
	return found


func record(script):
	var director := Hatchery.Director.new()
	director.clock = func(): return now
	director.use(Hatchery.story.game, Hatchery.Files.new().read_contract())
	director.set_seed(int(script.seed))
	director.begin_recording()
	add_child(director)
	now = 0.0
	var fighter := Hatchery.Fighter.new(director, "enemy", "foe", {"enemy": "bob_the_horse", "level": 2})
	for each in Hatchery.Json.with_ints(script.calls):
		if each[0] == "wait":
			now += each[1]
			director.update()
		else:
			(fighter if fighter.has_method(each[0]) else director).callv(each[0], each.slice(1))
	var entries := director.recorded_events()
	director.free()
	return entries


## The loudest sample of a fifth of a second, once [param skipped] seconds have been mixed.
func peak(skipped = 0.25):
	await get_tree().create_timer(0.1).timeout
	capture.clear_buffer()
	var frames := PackedVector2Array()
	var first := int(skipped * AudioServer.get_mix_rate())
	while frames.size() < first + 0.2 * AudioServer.get_mix_rate():
		await get_tree().process_frame
		frames += capture.get_buffer(capture.get_frames_available())
	var loudest := 0.0
	for frame in frames.slice(first):
		loudest = maxf(loudest, absf(frame.x))
	return loudest


func listen():
	var peaks := {}
	var sound := Hatchery.sound
	var stoves := [Node.new(), Node.new()]
	for stove in stoves:
		add_child(stove)
	sound.play_event("hum", stoves[0])
	peaks.loop = await peak()
	sound.mixer.set_volume("UI", 0.5)
	peaks.half = await peak()
	sound.play_event("hum", stoves[1])
	stoves[0].free()
	peaks.other_emitter = await peak()
	stoves[1].free()
	peaks.emitter_gone = await peak()
	sound.play_event("hum", "by name")
	sound.set_place({"context": "intro"})
	peaks.place_left = await peak()
	var scene := Node.new()
	get_tree().root.add_child(scene)
	get_tree().current_scene = scene
	sound.play_event("hum")
	get_tree().unload_current_scene()
	peaks.scene_left = await peak()
	Hatchery.start()
	sound.set_place({"context": "intro"})
	Hatchery.play_scene("humming")
	await get_tree().create_timer(0.4).timeout
	peaks.scene_music = await peak()
	var saved := Hatchery.save()
	Hatchery.advance()
	await get_tree().create_timer(0.4).timeout
	peaks.scene_over = await peak()
	Hatchery.restore(saved)
	peaks.restored = sound.playing("music").clip
	sound.mixer.set_muted("Master", true)
	return peaks


func volumes():
	var found := {}
	for bus in Hatchery.sound.mixer.BUSES:
		var index := AudioServer.get_bus_index(bus)
		found[bus] = [snappedf(db_to_linear(AudioServer.get_bus_volume_db(index)), 0.01), AudioServer.is_bus_mute(index)]
	return found


## Forty draws of the game's own random source, and forty of the story's.
func draws(first, is_noisy):
	seed(first)
	Hatchery.start(first)
	var drawn := []
	for rank in 40:
		if is_noisy:
			assert(Hatchery.play_event("enemy_hurt", str(rank)))
		Hatchery.descend()
		drawn.append([randi(), Hatchery.place().room])
		Hatchery.act("leave")
	return drawn
