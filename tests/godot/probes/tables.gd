extends Node

const Files := preload("res://addons/hatchery/files.gd")


func run(names: Array) -> Dictionary:
	var files := Files.new()
	var master := files.read_master()
	var ids := {}
	for collection: String in names:
		ids[collection] = master[collection].keys()
	return {"ids": ids, "error": files.error, "paths": files.published_paths()}
