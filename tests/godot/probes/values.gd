extends Node
## Gives what the addon makes of operations, of markup and of plurals.

const Markup := preload("res://addons/hatchery/values/markup.gd")
const Operations := preload("res://addons/hatchery/values/operations.gd")
const Plurals := preload("res://addons/hatchery/values/plurals.gd")
const Value := preload("res://addons/hatchery/values/value.gd")


func run(input):
	var found := {"plurals": {}}
	found.operations = input.operations.map(func(each): return Value.spelt(evaluate(each)))
	found.saved = input.operations.all(survives_a_save)
	found.markup = input.markup.map(func(text): return Markup.new(text, input["values"], "en").read())
	for language in input.languages:
		found.plurals[language] = [false, true].map(categories.bind(language, input.numbers))
	return found


func evaluate(expression):
	return Operations.apply(expression.op, expression.args.map(evaluate)) if expression is Dictionary else Value.of(expression)


func survives_a_save(expression):
	var value = evaluate(expression)
	return not Value.is_storable(value) or is_same(value, Value.from_save(JSON.parse_string(JSON.stringify(Value.to_save(value)))))


func categories(is_ordinal, language, numbers):
	return numbers.map(func(digits): return Plurals.category(digits, language, is_ordinal))
