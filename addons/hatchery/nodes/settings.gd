extends RefCounted
## How the nodes behave in the whole game. These are under Hatchery in the project settings.

const PREFIX := "hatchery/nodes/"
const DEFAULTS := {
	"player_group": "player",
	"interact_action": "interact",
	"starts_game": true,
	"stops_player": true,
	"shows_prompts": true,
	"changes_scene": true,
	"dialogue_box": "res://addons/hatchery/ui/dialogue_box.tscn",
}


static func read(key: String) -> Variant:
	return ProjectSettings.get_setting(PREFIX + key, DEFAULTS[key])


## Lists them in the editor. One that keeps its default is not written to [code]project.godot[/code].
static func declare() -> void:
	for key: String in DEFAULTS:
		ProjectSettings.set_setting(PREFIX + key, read(key))
		ProjectSettings.set_initial_value(PREFIX + key, DEFAULTS[key])
		ProjectSettings.set_as_basic(PREFIX + key, true)
