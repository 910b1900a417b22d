extends Node


func run(paths):
	return {"refused": paths.filter(func(path): return not load(path).can_instantiate())}
