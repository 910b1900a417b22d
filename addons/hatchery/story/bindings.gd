extends RefCounted
## Keeps values of the story and of the game as one. What the story gives or takes is added to the game's own count,
## so nothing is lost when both change it while a scene is read.

signal failed(message: String)

const Json := preload("../json.gd")
const Story := preload("../story.gd")
const Value := preload("../values/value.gd")

## By address, [code][getter, setter][/code]: what the game has bound in code.
var registered := {}

## By address, the member that its record names.
var _members := {}
## By address, the story's value as the game last had it.
var _known := {}
## What a save holds for the members that have been out of reach since.
var _loaded := {}
var _story: Story
var _broken := {}


func is_empty() -> bool:
	return _members.is_empty() and registered.is_empty()


func use(story: Story) -> void:
	_story = story
	_members = {}
	_broken = {}
	var game := story.game
	_note("player.coins", Json.at(game.master, ["world", "coins", "bound_to"]))
	for collection: String in ["facts", "ingredients"] + Json.list(Json.at(game.master, ["world", "inventory"])):
		var records := game.records(collection)
		for id: String in records:
			if records[id] is Dictionary and records[id].has("bound_to"):
				_note("fact." + id if collection == "facts" else "%s.%s.owned" % [collection, id], records[id].bound_to)


## The game's values, for a save.
func save() -> Dictionary:
	var saved := {}
	for address in _addresses():
		var own: Variant = _read(address)
		if own != null:
			saved[address] = own
	return saved.merged(_loaded, true)


## Meets a new play, whose values [param read] gives. The game's stand, unless a save has better.
func restart(saved: Dictionary, read: Callable) -> void:
	_known = {}
	_loaded = {}
	_broken = {}
	for address in _addresses():
		var bounds := _story.game.bounds(address)
		_known[address] = Value.of(read.call(address))
		if saved and Json.dict(saved.get("bound")).has(address):
			_loaded[address] = saved.bound[address]
		elif saved and not is_same(_known[address], bounds.start):
			_loaded[address] = bounds.for_game(_known[address])
		_hand_over(address)


## Gives the game a change that the reader has reached.
func push(address: String, before: Variant, after: Variant) -> void:
	if not (registered.has(address) or _members.has(address)):
		return
	var bounds := _story.game.bounds(address)
	_hand_over(address)
	var known: Variant = _known.get(address, Value.of(before))
	_known[address] = known
	var own: Variant = null if is_same(known, Value.of(after)) else _read(address)
	if own != null:
		_known[address] = Value.of(after)
		var is_count := bounds.type == &"whole" and not bounds.is_flag and Json.is_number(own)
		_write(address, _with_change(own, after - known, bounds.low) if is_count else bounds.for_game(after))


## Gives the story one value that the game has changed, and says whether there was one. The reader must have caught up.
func pull() -> bool:
	for address in _addresses():
		# This changes nothing, unless the member was out of reach when the story changed.
		push(address, _story.get_value(address), _story.get_value(address))
		var own: Variant = _read(address)
		var bounds := _story.game.bounds(address)
		var held: Variant = null if own == null else bounds.accepted(bounds.from_game(own))
		if held == null and own != null:
			_break(address, "which holds %s (%s)" % [str(own).left(100), type_string(typeof(own))])
		elif held != null and not is_same(held, Value.of(_story.get_value(address))):
			_known[address] = held
			if _story.set_value(address, held) or not _story.is_playing():
				return true
	return false


func _hand_over(address: String) -> void:
	if _loaded.has(address) and _read(address) != null:
		_write(address, _loaded[address])
		_loaded.erase(address)


func _with_change(own: Variant, change: int, low: int) -> Variant:
	return max(own + change, min(own, low))


func _note(address: String, member: Variant) -> void:
	var bounds := _story.game.bounds(address)
	if Json.string(member) and bounds and bounds.is_set_by_game:
		_members[address] = member


func _addresses() -> Array[String]:
	var addresses: Array[String] = []
	for address: String in _members.merged(registered):
		var bounds := _story.game.bounds(address)
		if bounds and bounds.exists and bounds.is_set_by_game and not _broken.has(address):
			addresses.append(address)
	return addresses


## [code]null[/code] where it cannot be read. A key that a dictionary lacks is none, or no.
func _read(address: String) -> Variant:
	if registered.has(address):
		return registered[address][0].call() if registered[address][0].is_valid() else null
	var holder: Variant = _holder(address)
	if holder is Dictionary:
		var bounds := _story.game.bounds(address)
		return holder.get(_key(address), bounds.for_game(0 if bounds.type == &"whole" else bounds.start))
	if holder is Array:
		return holder.count(_key(address))
	return null if holder == null else holder.get(_key(address))


func _write(address: String, wanted: Variant) -> void:
	var own: Variant = _read(address)
	var bounds := _story.game.bounds(address)
	if own == null or bounds.from_game(wanted) == null:
		return
	var typed: Variant = wanted
	if own is bool or (bounds.is_flag and _holder(address) is Dictionary and not _holder(address).has(_key(address))):
		typed = Json.whole(wanted) != 0
	elif bounds.cases and own is String and bounds.cases.find_key(own) == null:
		typed = bounds.cases.find_key(bounds.from_game(wanted))
	elif Json.is_number(own):
		typed = type_convert(wanted, typeof(own))
	if is_same(typed, own):
		return
	var holder: Variant = _holder(address)
	if registered.has(address):
		registered[address][1].call(typed)
	elif holder is Array:
		for _extra: int in own - typed:
			holder.erase(_key(address))
		for _lacking: int in typed - own:
			holder.append(_key(address))
	else:
		holder[_key(address)] = typed


func _key(address: String) -> String:
	return _members[address].get_slice(".", _members[address].count("."))


## The object, dictionary or array that has the member; else [code]null[/code].
func _holder(address: String) -> Variant:
	var tree := Engine.get_main_loop() as SceneTree
	if registered.has(address) or _broken.has(address) or not tree:
		return null
	var names: PackedStringArray = _members[address].split(".")
	var held: Variant = tree.root.get_node_or_null(names[0]) if names[0] else null
	if held == null or names.size() < 2:
		return _break(address, 'and the game has no autoload "%s"' % names[0] if held == null else "which is no member")
	for rank in range(1, names.size()):
		var is_last := rank == names.size() - 1
		if is_last and typeof(held) in [TYPE_DICTIONARY, TYPE_ARRAY]:
			return held
		# An object on the way may come later, as a player does.
		if typeof(held) == TYPE_NIL or (typeof(held) == TYPE_OBJECT and not is_instance_valid(held)):
			return null
		if not typeof(held) in [TYPE_OBJECT, TYPE_DICTIONARY] or not names[rank] in held:
			return _break(address, 'and %s has no "%s"' % [".".join(names.slice(0, rank)), names[rank]])
		if not is_last:
			held = held.get(names[rank])
	return held


func _break(address: String, cause: String) -> Variant:
	_broken[address] = true
	failed.emit('"%s" is bound to %s, %s.' % [address, "a getter" if registered.has(address) else _members[address], cause])
	return null
