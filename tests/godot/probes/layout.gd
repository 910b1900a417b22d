extends Node


func run(input):
	var found := {}
	var layer := TileMapLayer.new()
	add_child(layer)
	layer.tile_set = Hatchery.Layout.tile_set(ImageTexture.create_from_image(Image.load_from_file(input.atlas)))
	for room in input.journeys:
		var layout := Hatchery.layout(room)
		layout.paint(layer)
		var tiles := {}
		for cell in layer.get_used_cells():
			var tile := layer.get_cell_atlas_coords(cell)
			var place := layer.map_to_local(cell) - layer.map_to_local(Vector2i.ZERO)
			tiles["%d,%d" % [cell.x, cell.y]] = [tile.x, tile.y, place.x, place.y, layer.get_cell_tile_data(cell) != null]
		var routes := []
		for each in input.journeys[room]:
			var route := layout.route(Vector2i(each.from.x, each.from.y), Vector2i(each.to.x, each.to.y), each.walker, each.offPath)
			if route:
				route.cells = Array(route.cells).map(func(cell): return {"x": cell.x, "y": cell.y})
			routes.append(route if route else layout.error.left(8))
		found[room] = {"tiles": tiles, "routes": routes}
	return {"rooms": found, "has_none": Hatchery.layout("bare") == null}
