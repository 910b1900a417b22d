extends RefCounted
## An author's texts: their language, and the values that they show.

const Game := preload("game.gd")
const Json := preload("json.gd")

static var _placeholder := RegEx.create_from_string(r"\\\{|\{([^{}]+)\}")


## A text in the first of [param languages] that it has, else in its own first.
static func in_language(text: Variant, languages: PackedStringArray) -> String:
	if not text is Dictionary:
		return Json.string(text)
	for language: Variant in Array(languages) + text.keys():
		if Json.string(text.get(language)):
			return text[language]
	return ""


## The languages to try for a locale such as [code]pt_BR[/code], the closest first, and last the project's main one.
static func languages_for(locale: String, listed: PackedStringArray) -> PackedStringArray:
	var language := locale.get_slice("_", 0)
	var found: PackedStringArray = [locale, locale.replace("_", "-"), language]
	for other in listed:
		if other.replace("-", "_").get_slice("_", 0) == language:
			found.append(other)
	return found + listed.slice(0, 1)


## The value of each [code]{ADDRESS}[/code] that a text shows, in any of its languages.
static func values_shown(game: Game, text: Variant, read: Callable) -> Dictionary:
	var values := {}
	for words: Variant in text.values() if text is Dictionary else [text]:
		if game.is_93 and words is String and words.contains("{"):
			for found in _placeholder.search_all(words):
				if game.bounds(found.get_string(1)):
					values[found.get_string(1)] = read.call(found.get_string(1))
	return values


## Fills in each [code]{name}[/code] that [param values] has, in one pass, so that what is filled in stays text.
static func fill(game: Game, words: String, values: Dictionary) -> String:
	if not game.is_93:
		return words
	var filled := ""
	var from := 0
	for found in _placeholder.search_all(words):
		var name := found.get_string(1)
		filled += words.substr(from, found.get_start() - from)
		filled += str(values.get(name, found.get_string())) if name else "{"
		from = found.get_end()
	return filled + words.substr(from)
