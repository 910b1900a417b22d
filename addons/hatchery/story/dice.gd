extends RefCounted
## Draws what the story leaves to chance, from a random source of its own.

var random := RandomNumberGenerator.new()


## The index of an open option, by weight.
func option(options: Array[Dictionary]) -> int:
	var weights := {}
	for each in options:
		if each.open:
			weights[each.index] = each.weight
	return _weighted(weights)


## One of the candidates of a level. Each variant has its chance, and the other rooms share what is left.
## Where the chances leave nothing, the others keep the odds that no variant comes up, since the proof counts on them.
func room(candidates: Dictionary) -> String:
	var weights := {}
	var others := []
	var left := 1.0
	var none_comes_up := 1.0
	for id: String in candidates:
		var chance: float = candidates[id].chance
		if chance < 1.0:
			weights[id] = chance
			left -= chance
			none_comes_up *= 1.0 - chance
		else:
			others.append(id)
	for id: String in others:
		weights[id] = (left if left > 1e-9 else none_comes_up) / others.size()
	return _weighted(weights)


func _weighted(weights: Dictionary) -> Variant:
	var total := 0.0
	for weight: float in weights.values():
		total += weight
	var left := random.randf() * total
	for key: Variant in weights:
		left -= weights[key]
		if left < 0.0:
			return key
	return weights.keys()[-1]
