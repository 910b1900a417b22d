extends RefCounted
## Turns the story's lines, options and quests into what a screen shows, in the game's locale.

const Files := preload("../files.gd")
const Json := preload("../json.gd")
const Story := preload("../story.gd")
const Texts := preload("../texts.gd")

const VOICE_EXTENSIONS: PackedStringArray = ["ogg", "wav", "mp3"]

var _story: Story
var _files: Files
## Gives the value at an address, as far as has been read.
var _read: Callable
var _languages_by_locale := {}


func _init(story: Story, files: Files, read: Callable) -> void:
	_read = read
	_story = story
	_files = files


func text(stored: Variant, names: Dictionary) -> String:
	return _story.text(stored, _languages(), names)


func name_of(collection: String, id: String, names: Dictionary = {}) -> String:
	var name := Texts.in_language(_story.game.record(collection, id).get("name"), _languages())
	if name.contains("{"):
		name = _story.words({"text": name, "values": Texts.values_shown(_story.game, name, _read)}, [], names).text
	return name if name else id


## A line with no speaker has the colour and portrait of [param host], the character of its trigger.
func line(beat: Dictionary, host: String, names: Dictionary) -> Dictionary:
	var character := _story.game.record("characters", beat.speaker if beat.speaker else host)
	return _words(beat, names).merged({
		"scene": beat.scene,
		"id": beat.id,
		"color": Color.from_string(Json.string(character.get("color")), Color.TRANSPARENT),
		"portrait": _portrait_of(Json.string(character.get("portrait")), Json.list(beat.get("tags"))),
		"voice": _voice_of(beat.id) if beat.id else "",
	})


func options(names: Dictionary) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	for option in _story.options():
		found.append(_words(option, names).merged({"index": option.index, "id": option.id, "open": option.open}))
	return found


## [param read] gives the value at an address.
func journal(read: Callable, names: Dictionary) -> Array[Dictionary]:
	var pages: Array[Dictionary] = []
	for quest: String in _story.game.records("quests"):
		var state: int = read.call("quests.%s.state" % quest)
		var stage: int = read.call("quests.%s.stage" % quest)
		var stages := Json.list(_story.game.record("quests", quest).get("stages"))
		var entries := []
		for index in stages.size():
			var entry := Json.dict(stages[index])
			var id := Json.string(_story.game.since_93(entry, "id"))
			if index + 1 == stage or (id and read.call("quests.%s.reached.%s" % [quest, id]) > 0):
				var said := {"text": entry.get("text"), "values": Texts.values_shown(_story.game, entry.get("text"), read)}
				entries.append({"index": index, "text": _story.words(said, _languages(), names).text})
		if state > 0 or entries:
			pages.append({"quest": quest, "name": name_of("quests", quest, names), "state": state, "entries": entries})
	return pages


func _words(said: Dictionary, names: Dictionary) -> Dictionary:
	# With no language listed, a plain text is not taken to be in the player's.
	var languages := _languages() if _files.languages else _languages() + PackedStringArray([""])
	var words := _story.words(said, languages, names)
	return words.merged({"speaker": said.speaker, "name": name_of("characters", said.speaker, names)})


## Beside [code]ada.png[/code], the tag [code]happy[/code] or [code]mood:happy[/code] takes [code]ada_happy.png[/code].
func _portrait_of(usual: String, tags: Array) -> String:
	if not usual.begins_with("res://"):
		return ""
	for tag: Variant in tags:
		var mood := str(tag).trim_prefix("mood:").trim_prefix("mood=")
		var path := "%s_%s.%s" % [usual.get_basename(), mood, usual.get_extension()]
		if mood.is_valid_filename() and ResourceLoader.exists(path, "Texture2D"):
			return path
	return usual if ResourceLoader.exists(usual, "Texture2D") else ""


func _languages() -> PackedStringArray:
	var locale := TranslationServer.get_locale()
	if not _languages_by_locale.has(locale):
		_languages_by_locale[locale] = Texts.languages_for(locale, _files.languages)
	return _languages_by_locale[locale]


func _voice_of(id: String) -> String:
	var languages := _languages()
	for rank in languages.size():
		# Each look at the disk costs as much as the rest of a line.
		if languages.find(languages[rank]) == rank:
			var stem := "%s/voice/%s/%s." % [_files.path("audio"), languages[rank], id]
			for extension in VOICE_EXTENSIONS:
				if ResourceLoader.exists(stem + extension, "AudioStream"):
					return stem + extension
	return ""
