extends RefCounted
## A room's layout: its cells, its paths on a [TileMapLayer], and routes with the times of [code]hatchery route[/code].

enum Kind { BARE, DIRT, GRAVEL, PAVERS, WALL, POINT, ENTRANCE }

const Game := preload("game.gd")
const Json := preload("json.gd")
const Frontier := preload("frontier.gd")

const MAX_SIDE := 512
const TILE_SIZE := Vector2i(64, 32)
## North, east, south and west: the bits of a mask, from the lowest.
const SIDES: Array[Vector2i] = [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]
## The rows of the atlas hold each material on each ground, in these orders.
const GROUNDS: PackedStringArray = ["plain", "mud", "snow"]
const MATERIALS: PackedStringArray = ["dirt", "gravel", "pavers"]
const MATERIAL_SPEEDS: PackedFloat64Array = [1.0, 1.1, 1.2]

## Zero where the room has no layout.
var size := Vector2i.ZERO
## (-1, -1) where there is none.
var entrance := Vector2i(-1, -1)
## Each point as the master holds it, by its cell.
var points := {}
var ground := "plain"
## Why the last route was not found; else empty.
var error := ""

var _kinds := PackedByteArray()
var _settings: Dictionary


func _init(game: Game, room: String) -> void:
	var stored := Json.dict(game.record("rooms", room).get("layout"))
	var sides := Vector2i(Json.whole(stored.get("width")), Json.whole(stored.get("height")))
	if mini(sides.x, sides.y) < 1 or maxi(sides.x, sides.y) > MAX_SIDE:
		return
	size = sides
	_kinds.resize(size.x * size.y)
	_kinds.fill(Kind.BARE)
	_settings = Json.dict(game.master.get("path_settings"))
	var named := Json.string(game.record("biomes", game.biome_of(room)).get("ground"))
	ground = named if named in GROUNDS else "plain"
	if _claim(stored.get("entrance"), Kind.ENTRANCE):
		entrance = _cell_of(stored.entrance)
	for wall: Variant in Json.list(stored.get("blocked")):
		_claim(wall, Kind.WALL)
	for point: Variant in Json.list(stored.get("points")):
		if _claim(point, Kind.POINT):
			points[_cell_of(point)] = point.duplicate(true)
	for tile: Variant in Json.list(stored.get("paths")):
		_claim(tile, Kind.DIRT + maxi(0, MATERIALS.find(Json.string(Json.dict(tile).get("material")))))


## An isometric tile set made of the atlas that the layout editor exports. Its one source has the id 0.
static func tile_set(atlas: Texture2D) -> TileSet:
	var source := TileSetAtlasSource.new()
	source.texture = atlas
	source.texture_region_size = TILE_SIZE
	for row in source.get_atlas_grid_size().y:
		for mask in source.get_atlas_grid_size().x:
			source.create_tile(Vector2i(mask, row))
	var tiles := TileSet.new()
	tiles.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	tiles.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN
	tiles.tile_size = TILE_SIZE
	tiles.add_source(source, 0)
	return tiles


## Clears a layer and lays the paths on it.
func paint(layer: TileMapLayer, source_id: int = 0) -> void:
	layer.clear()
	for y in size.y:
		for x in size.x:
			var cell := Vector2i(x, y)
			if is_path(cell):
				var row := GROUNDS.find(ground) * MATERIALS.size() + kind_at(cell) - Kind.DIRT
				layer.set_cell(cell, source_id, Vector2i(mask_at(cell), row))


## Off the grid, all is wall.
func kind_at(cell: Vector2i) -> Kind:
	var is_inside := cell.x >= 0 and cell.y >= 0 and cell.x < size.x and cell.y < size.y
	return _kinds[cell.y * size.x + cell.x] as Kind if is_inside else Kind.WALL


func is_path(cell: Vector2i) -> bool:
	return kind_at(cell) in [Kind.DIRT, Kind.GRAVEL, Kind.PAVERS]


## North 1, east 2, south 4 and west 8, for each neighbour that is a path.
func mask_at(cell: Vector2i) -> int:
	var mask := 0
	for side in SIDES.size():
		if is_path(cell + SIDES[side]):
			mask |= 1 << side
	return mask


## The route of least time for a [code]visitor[/code] or for [code]staff[/code], found afresh, as
## [code]{cells, times, time, off_path}[/code]. [code]times[/code] says when each cell is entered, in seconds.
## With none, it is empty, and [member error] and the log say so.
func route(from: Vector2i, to: Vector2i, walker: String = "visitor", off_path: bool = false) -> Dictionary:
	error = ""
	var steps: Array = Kind.values().map(func(kind: int) -> float: return 1.0 / _speed_on(kind, walker))
	var quickest: float = steps.min()
	var times := {from: 0.0}
	var previous := {}
	var settled := {}
	var frontier := Frontier.new()
	if _can_stand_on(kind_at(from), off_path):
		frontier.push(from, 0.0)
	while not frontier.is_empty():
		var cell := frontier.pop()
		if cell == to:
			return _trace(to, previous, times)
		if settled.has(cell):
			continue
		settled[cell] = true
		for side in SIDES:
			var next := cell + side
			var kind := kind_at(next)
			if settled.has(next) or not _can_stand_on(kind, off_path) or (kind == Kind.POINT and next != to):
				continue
			var time: float = times[cell] + steps[kind]
			if time < times.get(next, INF):
				times[next] = time
				previous[next] = cell
				frontier.push(next, time + (absi(next.x - to.x) + absi(next.y - to.y)) * quickest)
	error = "NO_ROUTE: there is no route from %d,%d to %d,%d." % [from.x, from.y, to.x, to.y]
	push_warning("Hatchery: " + error)
	return {}


func _trace(to: Vector2i, previous: Dictionary, times: Dictionary) -> Dictionary:
	var cells: Array[Vector2i] = [to]
	while previous.has(cells[-1]):
		cells.append(previous[cells[-1]])
	cells.reverse()
	var entered := PackedFloat64Array()
	var uses_bare_ground := false
	for cell in cells:
		entered.append(times[cell])
		uses_bare_ground = uses_bare_ground or kind_at(cell) == Kind.BARE
	return {"cells": cells, "times": entered, "time": times[to], "off_path": uses_bare_ground}


func _can_stand_on(kind: Kind, off_path: bool) -> bool:
	return off_path if kind == Kind.BARE else kind != Kind.WALL


## In cells a second.
func _speed_on(kind: int, walker: String) -> float:
	if kind < Kind.DIRT or kind > Kind.PAVERS:
		return 1.0
	var rank := kind - Kind.DIRT
	var pace := _setting(["staff_speed"], 1.25) if walker == "staff" else _setting(["visitor_speed"], 1.15)
	var weather := 1.0
	if ground == "snow":
		weather = _setting(["snow_factor"], 0.9)
	elif ground == "mud" and kind != Kind.PAVERS:
		weather = _setting(["mud_factor"], 0.8)
	return pace * _setting(["materials", MATERIALS[rank], "speed"], MATERIAL_SPEEDS[rank]) * weather


func _setting(path: Array, usual: float) -> float:
	var figure := Json.number(Json.at(_settings, path), usual)
	return figure if figure > 0.0 else usual


func _cell_of(item: Variant) -> Vector2i:
	return Vector2i(Json.whole(Json.dict(item).get("x"), -1), Json.whole(Json.dict(item).get("y"), -1))


## Where two things claim a cell, the first has it.
func _claim(item: Variant, kind: int) -> bool:
	var cell := _cell_of(item)
	var is_free := kind_at(cell) == Kind.BARE
	if is_free:
		_kinds[cell.y * size.x + cell.x] = kind
	return is_free
