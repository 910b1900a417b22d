extends Node


func run(input: Dictionary) -> Dictionary:
	var found := {}
	for name: String in input.names:
		found[name] = {}
		for id: String in Hatchery.ids(name):
			found[name][id] = Hatchery.record(name, id)
	Hatchery.get_value("items.potion.owned")
	Hatchery.get_value("items.gone.owned")
	return found
