extends Node
## Runs the nodes that are in the tree: it keeps them up with the story, and hands the player's moves to the right one.
##
## The first node puts it under the autoload, so a game that has none pays nothing.

const Autoload := preload("../hatchery.gd")
const Json := preload("../json.gd")
const Prompt := preload("prompt.gd")
const Readings := preload("readings.gd")
const Settings := preload("settings.gd")

const NAME := "Level"
## A player who has just been put somewhere has not walked into what is there. Areas take this long to notice.
const LANDING_FRAMES := 3

var hatchery: Autoload
var player_group: StringName = Settings.read("player_group")
## True while the nodes take in a new game or a save.
var is_restarting := false

var _parts := {}
## Each room's node, by its parent.
var _rooms := {}
## The parts that have not seen the story yet, those that the player is in, and those that wait to be set off.
var _new: Array[Node] = []
var _near: Array[Node] = []
var _due: Array[Node] = []
var _landing := 0
## The room that the player was last seen in, and the one before where a move led from it.
var _room := ""
var _came_from := ""
## True until the player has been put in the room where the story is.
var _is_arriving := true
## Each stopped player, with whether it had its process and its physics process.
var _stopped := {}
var _readings := Readings.new()
## The story's standing when the parts last looked.
var _standing := []
var _box: Node
var _prompt := Prompt.new()


static func of(part: Node) -> Node:
	var autoload := part.get_node("/root/Hatchery")
	if not autoload.has_node(NAME):
		autoload.add_child(load("res://addons/hatchery/nodes/level.gd").new(autoload))
	return autoload.get_node(NAME)


func _init(autoload: Autoload) -> void:
	name = NAME
	hatchery = autoload
	_room = room()
	add_child(_prompt)
	hatchery.idle.connect(_refresh_stale)
	hatchery.value_changed.connect(_readings.on_changed.unbind(2))
	hatchery.reloaded.connect(_on_reloaded)
	hatchery.room_entered.connect(_on_room_entered.unbind(1))
	hatchery.restarted.connect(_on_restarted)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED:
		_refresh.call_deferred()
	elif what == NOTIFICATION_PAUSED:
		_prompt.show_over(null, "")


func _physics_process(_delta: float) -> void:
	_landing = maxi(0, _landing - 1)
	while _due and hatchery.story.is_playing() and not hatchery.is_busy():
		var part: Node = _due.pop_front()
		part.call("enter" if _is_room(part) else "interact")
	if hatchery.is_busy() and _parts and not _box:
		# The game's own box may have been freed.
		_provide_box()
	_stop_players(hatchery.is_busy() and not _parts.is_empty() and Settings.read("stops_player"))


func _process(_delta: float) -> void:
	var part := _nearest() if Settings.read("shows_prompts") else null
	var words := ""
	if part:
		words = part.label() if part.is_available() else part.closed_label()
	_prompt.show_over(part.sensor() if part else null, words)


func _unhandled_input(event: InputEvent) -> void:
	var action: String = Settings.read("interact_action")
	if not event.is_action_pressed(action if InputMap.has_action(action) else "ui_accept"):
		return
	var part := _nearest()
	if part and part.activation == "press":
		get_viewport().set_input_as_handled()
		part.interact()


func add(part: Node) -> void:
	_parts[part] = true
	if _is_room(part):
		_rooms[part.get_parent()] = part
	if _new.is_empty():
		# By then the game's own scripts have had their turn to start or to load.
		_welcome.call_deferred()
	_new.append(part)


func remove(part: Node) -> void:
	_parts.erase(part)
	_readings.forget(part)
	_readings.stale.erase(part)
	if _is_room(part):
		_rooms.erase(part.get_parent())
	for list: Array in [_new, _near, _due]:
		list.erase(part)


## The room that the reader is in.
func room() -> String:
	return hatchery.current_room()


func mark_stale(part: Node) -> void:
	_readings.stale[part] = true


## What stands for a character in the reader's room; else [code]null[/code].
func node_of(character: String) -> Node:
	for part: Node in _parts:
		if is_same(part.get("kind"), "talk") and part.record_id("character") == character and part.room_id() == room():
			return part.get_parent()
	return null


func room_under(parent: Node) -> Node:
	return _rooms.get(parent)


func note_nearness(part: Node, is_near: bool) -> void:
	_near.erase(part)
	_due.erase(part)
	if is_near:
		_near.append(part)
	if _is_room(part):
		# Where two rooms overlap, the player is in the one that was entered last.
		_due.assign(_due.filter(func(other: Node) -> bool: return not _is_room(other)))
		var rooms := _near.filter(_is_room)
		if rooms:
			_due.push_front(rooms[-1])
	elif is_near and part.activation == "touch" and not (_landing > 0 and "to_room" in part):
		_due.append(part)


## Makes sure that someone shows what is said, and says whether a game is under way.
func prepare() -> bool:
	_provide_box()
	hatchery.read_bound_values()
	return hatchery.story.is_playing()


func _provide_box() -> void:
	var others := hatchery.choice_offered.get_connections().size() - int(_box != null)
	if others > 0 and _box:
		_box.free()
		_box = null
	elif others == 0 and not _box and Settings.read("dialogue_box"):
		_box = load(Settings.read("dialogue_box")).instantiate()
		add_child(_box)


func _welcome() -> void:
	if _new.is_empty():
		return
	var starts: bool = not prepare() and hatchery.error.is_empty() and Settings.read("starts_game")
	var loaded := _new.filter(func(part: Node) -> bool: return _is_room(part) and not part.sensor() and not part.hides_parent)
	if starts and hatchery.start() and loaded.size() == 1 and not _has_node_for(room()) and OS.is_debug_build():
		# A level that is run alone from the editor is tried where it is.
		hatchery.move_to(loaded[0].record_id("room"))
	elif hatchery.story.is_playing() and _is_arriving and _open_level():
		_new.clear()
	elif loaded.size() == 1 and hatchery.story.is_playing():
		_due.push_front(loaded[0])
	var parts := _new.duplicate()
	_new.clear()
	for part: Node in parts.filter(func(each: Variant) -> bool: return is_instance_valid(each) and _parts.has(each)):
		_check_ids(part)
		if not _is_room(part) and part.activation == "load":
			_due.append(part)
		if hatchery.story.is_playing():
			_look(part)
	_arrive()


func _check_ids(part: Node) -> void:
	var field: String = part._main_field()
	if field and not hatchery.has_record(part.record_fields()[field], part.record_id(field)):
		hatchery._fail_once('%s: there is no "%s" in %s. Is it published?' % [part.get_path(), part.get(field), part.record_fields()[field]])


func _refresh() -> void:
	_readings.stale.merge(_parts)
	_refresh_stale()


func _refresh_stale() -> void:
	if not hatchery.story.is_playing():
		return
	var standing := hatchery.story.standing()
	if standing != _standing:
		_standing = standing
		_readings.stale.merge(_parts)
	for part: Variant in _readings.stale.keys():
		# A handler of one part's signal may have freed another.
		if is_instance_valid(part) and _parts.has(part) and part.is_node_ready():
			_look(part)


func _look(part: Node) -> void:
	# While something is read, a part only takes in some of the story.
	if hatchery.is_busy():
		mark_stale(part)
		part.refresh()
		return
	_readings.stale.erase(part)
	var addresses := hatchery.story.addresses_read_by(part.refresh)
	if is_instance_valid(part) and _parts.has(part):
		_readings.note(part, addresses)
		# One of its handlers has moved the story.
		if hatchery.is_busy():
			mark_stale(part)


func _on_reloaded() -> void:
	_room = room()
	_refresh()


func _on_room_entered() -> void:
	_came_from = _room
	_follow_story()


func _on_restarted() -> void:
	_came_from = ""
	_room = ""
	_due.assign(_due.filter(func(part: Node) -> bool: return not _is_room(part) and part.activation == "load"))
	is_restarting = true
	_follow_story()
	is_restarting = false


func _follow_story() -> void:
	_room = room()
	_is_arriving = true
	_refresh()
	if _new.is_empty() and not _open_level():
		_arrive()


## Opens the scene of the story's room, where the present one is a level that lacks it.
func _open_level() -> bool:
	var wanted := _level_of(_room)
	var scene := get_tree().current_scene
	if wanted.is_empty() or _has_node_for(_room) or not Settings.read("changes_scene") or not _is_level(scene):
		return false
	if wanted != scene.scene_file_path:
		_change_scene.call_deferred()
	return wanted != scene.scene_file_path


## The story may have moved on again within the frame.
func _change_scene() -> void:
	if _level_of(_room) and not _has_node_for(_room) and get_tree().current_scene:
		get_tree().change_scene_to_file(_level_of(_room))


func _level_of(id: String) -> String:
	return Json.string(hatchery.story.game.record("rooms", id).get("godot_scene"))


## A game that loads its levels under a scene of its own keeps that scene.
func _is_level(scene: Node) -> bool:
	return scene != null and _rooms.values().any(func(part: Node) -> bool: return _level_of(part.record_id("room")) == scene.scene_file_path)


func _has_node_for(id: String) -> bool:
	return _rooms.values().any(func(part: Node) -> bool: return part.record_id("room") == id)


## Puts the player where the story has gone, unless they walked there.
func _arrive() -> void:
	var here := _rooms.values().filter(func(part: Node) -> bool: return part.is_current())
	if not _is_arriving or here.is_empty():
		return
	_is_arriving = false
	if here.any(func(part: Node) -> bool: return part.is_player_near()):
		return
	_landing = LANDING_FRAMES
	var mark: Node = here[0].arrival
	for part: Node in _parts:
		if "to_room" in part and part.arrival and part.room_id() == _room and part.record_id("to_room") == _came_from:
			mark = part.arrival
	for player in get_tree().get_nodes_in_group(player_group) if mark else []:
		if not player.get_parent().is_in_group(player_group):
			player.set("global_position", mark.get("global_position"))


## The closest part that has something to offer or to say to the player.
func _nearest() -> Node:
	var player := get_tree().get_first_node_in_group(player_group) if _near else null
	if not player or hatchery.is_busy() or not hatchery.story.is_playing():
		return null
	var best: Node = null
	var least := Vector2(INF, INF)
	for part: Node in _near.filter(func(each: Node) -> bool: return not _is_room(each)):
		var is_open: bool = part.is_available()
		if part.activation == "press" if is_open else part.closed_label() != "":
			var rank := Vector2(int(not is_open), part.sensor().global_position.distance_to(player.get("global_position")))
			if rank < least:
				best = part
				least = rank
	return best


func _stop_players(must_stop: bool) -> void:
	for player in get_tree().get_nodes_in_group(player_group) if must_stop else []:
		if not _stopped.has(player.get_instance_id()):
			_stopped[player.get_instance_id()] = [player.is_processing(), player.is_physics_processing()]
			player.set_process(false)
			player.set_physics_process(false)
	if must_stop:
		return
	for id: int in _stopped.keys().filter(is_instance_id_valid):
		instance_from_id(id).set_process(_stopped[id][0])
		instance_from_id(id).set_physics_process(_stopped[id][1])
	_stopped.clear()


func _is_room(part: Node) -> bool:
	return part.has_method("is_current")
