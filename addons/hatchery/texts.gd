extends RefCounted
## An author's texts: their language, and the values that they show.

const Game := preload("game.gd")
const Json := preload("json.gd")
const Markup := preload("values/markup.gd")
const Value := preload("values/value.gd")

static var _placeholder := RegEx.create_from_string(r"\\\{|\{([^{}]+)\}")


## A text in the first of [param languages] that it has, else in its own first.
static func in_language(text: Variant, languages: PackedStringArray) -> String:
	return Json.string(text.get(_language_of(text, languages)) if text is Dictionary else text)


## The languages to try for a locale such as [code]pt_BR[/code], the closest first as [method Object.tr] ranks them,
## and last the project's main one.
static func languages_for(locale: String, listed: PackedStringArray) -> PackedStringArray:
	var ranked := []
	for other in listed + PackedStringArray([locale.get_slice("_", 0)]):
		var score := TranslationServer.compare_locales(locale, other)
		if score > 0:
			ranked.append([-score, ranked.size(), other])
	ranked.sort()
	var found: PackedStringArray = [locale, locale.replace("_", "-")]
	for each: Array in ranked:
		found.append(each[2])
	return found + listed.slice(0, 1)


## The value of each [code]{ADDRESS}[/code] that a text shows, in any of its languages.
static func values_shown(game: Game, text: Variant, read: Callable) -> Dictionary:
	var values := {}
	for words: Variant in text.values() if text is Dictionary else [text]:
		if game.is_93 and words is String and words.contains("{"):
			for found in _placeholder.search_all(words):
				if game.bounds(found.get_string(1)):
					values[found.get_string(1)] = Value.written(read.call(found.get_string(1)))
	return values


## Fills in each [code]{name}[/code] that [param values] has, in one pass, so that what is filled in stays text.
static func fill(game: Game, words: String, values: Dictionary) -> String:
	if not game.is_93 or not words.contains("{"):
		return words
	var filled := ""
	var from := 0
	for found in _placeholder.search_all(words):
		var name := found.get_string(1)
		filled += words.substr(from, found.get_start() - from)
		filled += Value.shown(values.get(name, found.get_string())) if name else "{"
		from = found.get_end()
	return filled + words.substr(from)


## An argument of a command. One that is just a [code]{name}[/code] keeps the type of its value.
static func fill_argument(game: Game, arg: Variant, values: Dictionary) -> Variant:
	if not arg is String:
		return arg
	var name: String = arg.substr(1, maxi(0, arg.length() - 2))
	return values[name] if arg == "{%s}" % name and values.has(name) else fill(game, arg, values)


## Adds to [param said] what a line or an option has besides its text: its tags, its name and whether it has markup.
static func add_wording(game: Game, part: Dictionary, said: Dictionary, read: Callable) -> void:
	if part.get("tags") is Array:
		said.tags = part.tags.filter(func(tag: Variant) -> bool: return tag is String)
	if game.is_94 and Json.flag(part.get("markup")):
		said.has_markup = true
	if game.is_94 and part.get("speaker_name") is String:
		said.speaker_name = part.speaker_name
		said["values"].merge(values_shown(game, part.speaker_name, read))


## The words of a line or an option, as [code]{text, markup}[/code]. A plain string is in the [param source] language.
static func words_of(game: Game, said: Dictionary, values: Dictionary, languages: PackedStringArray, source: String) -> Dictionary:
	var text: Variant = said.get("text")
	if Json.flag(said.get("has_markup")):
		var language := _language_of(text, languages) if text is Dictionary else source
		return Markup.new(in_language(text, languages), values, language).read()
	var none: Array[Dictionary] = []
	return {"text": fill(game, in_language(text, languages), values), "markup": none}


static func _language_of(text: Dictionary, languages: PackedStringArray) -> String:
	for language: Variant in Array(languages) + text.keys():
		if Json.string(text.get(language)):
			return Json.string(language)
	return ""
