extends SceneTree
## Plays lists of actions for [code]hatchery godot test[/code], which compares each step with the studio's.
##
## Its arguments are two files: the games to play, and where to write what happened.

const Files := preload("files.gd")
const Json := preload("json.gd")
const Story := preload("story.gd")

## So many commands in one action are a loop. Only the first few are also left through a save.
const MAX_COMMANDS := 10000
const SAVED_COMMANDS := 20

## The paths of the commands at which the studio waits. Play goes on by itself from any other.
var _pauses: Array


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var games := []
	for game: Dictionary in Json.read(arguments[0]).value.games:
		var files := Files.new(game.folder)
		var master := files.read_master()
		var plays := []
		_pauses = Json.list(game.get("pauses"))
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
	var stories: Array[Story] = [Story.new(master), Story.new(master)]
	var steps := []
	for index in range(-1, actions.size()):
		var beats: Array[Dictionary] = []
		var has_moved := stories[0].start() if index < 0 else stories[0].act(actions[index])
		var commands := 0
		while has_moved and commands <= MAX_COMMANDS:
			beats.append_array(stories[0].beats)
			if restores and commands < SAVED_COMMANDS:
				stories[1].restore(JSON.parse_string(JSON.stringify(stories[0].save())))
				stories.reverse()
				beats.append_array(stories[0].beats)
			if stories[0].waiting() != "command" or stories[0].waiting_at() in _pauses:
				break
			has_moved = stories[0].act("continue")
			commands += 1
		if not has_moved or commands > MAX_COMMANDS:
			steps.append({"stopped": "runaway" if has_moved or stories[0].error else "refused"})
			break
		steps.append(_report(stories[0], beats, languages))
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
				var line := _words(story, beat, languages).merged({"scene": beat.scene})
				report.said.append(line.merged({"id": beat.id}) if beat.id else line)
	for option: Dictionary in story.options() if story.waiting() == "choice" else []:
		report.options.append(_words(story, option, languages).merged({"open": option.open}))
	if story.question():
		report.question = {"name": story.question().name, "args": story.question().args}
	return report


func _words(story: Story, said: Dictionary, languages: PackedStringArray) -> Dictionary:
	var words := story.words(said, languages).merged({"speaker": said.speaker})
	for key: String in ["speaker", "markup", "tags"]:
		if not words[key]:
			words.erase(key)
	return words
