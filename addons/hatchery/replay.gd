extends SceneTree
## Plays lists of actions for [code]hatchery godot test[/code], which compares each step with the studio's.
##
## Its arguments are two files: the games to play, and where to write what happened.

const Files := preload("files.gd")
const Json := preload("json.gd")
const Story := preload("story.gd")


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var games := []
	for game: Dictionary in Json.read(arguments[0]).value.games:
		var files := Files.new(game.folder)
		var master := files.read_master()
		var plays := []
		for actions: Array in game.plays if files.error.is_empty() else []:
			plays.append({
				"straight": _play(master, files.languages.slice(0, 1), actions, false),
				"restored": _play(master, files.languages.slice(0, 1), actions, true),
			})
		games.append({"error": files.error, "plays": plays})
	FileAccess.open(arguments[1], FileAccess.WRITE).store_string(JSON.stringify(games, "", false, true))
	quit()


## With [param restores], each step is looked at, and the next one taken, in another story restored through JSON.
func _play(master: Dictionary, languages: PackedStringArray, actions: Array, restores: bool) -> Array:
	var story := Story.new(master)
	var stories: Array[Story] = [Story.new(master), story]
	var steps := []
	for index in range(-1, actions.size()):
		if not (story.start() if index < 0 else story.act(actions[index])):
			steps.append({"stopped": "runaway" if story.error else "refused"})
			break
		var beats := story.beats
		if restores:
			var saved: Variant = JSON.parse_string(JSON.stringify(story.save()))
			story = stories[(index + 1) % 2]
			story.restore(saved)
			beats = beats + story.beats
		steps.append(_report(story, beats, languages))
	return steps


func _report(story: Story, beats: Array[Dictionary], languages: PackedStringArray) -> Dictionary:
	var report := {"log": [], "said": [], "commands": [], "options": []}
	report.merge({"values": story.values(), "available": story.available()})
	for beat in beats:
		match beat.kind:
			"trigger", "scene":
				report.log.append("%s:%s" % [beat.kind, beat.id])
			"speaks":
				report.log.append("line:%s:%d" % [beat.id, beat.index])
			"command":
				report.commands.append({"name": beat.name, "args": beat.args})
			"line":
				var line := {"scene": beat.scene, "text": story.text(beat.text, languages, beat["values"])}
				for key: String in ["id", "speaker"]:
					if beat[key]:
						line[key] = beat[key]
				report.said.append(line)
	for option: Dictionary in story.options() if story.waiting() == "choice" else []:
		report.options.append({"text": story.text(option.text, languages), "open": option.open})
	return report
