extends Timer
## Notices a new publishing while a debug build runs.

signal changed

const Files := preload("files.gd")
const Journal := preload("journal.gd")

const POLL_SECONDS := 0.5

var _paths: PackedStringArray
var _times := []
var _digests := []
var _looked_at := 0


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	wait_time = POLL_SECONDS
	autostart = true
	timeout.connect(_look)


## Takes the files as they are now for known.
func watch(files: Files) -> void:
	# A publishing of several files counts only once its journal is gone.
	_paths = files.published_paths() + PackedStringArray(["res://" + Journal.FILE])
	_looked_at = int(Time.get_unix_time_from_system())
	_times = _of_each(FileAccess.get_modified_time)
	_digests = _of_each(FileAccess.get_md5)


func _look() -> void:
	var times := _of_each(FileAccess.get_modified_time)
	# File times count whole seconds, so a file written in the second of the last look may have changed since.
	if times == _times and not times.has(_looked_at):
		return
	var known := _digests
	_looked_at = int(Time.get_unix_time_from_system())
	_times = times
	_digests = _of_each(FileAccess.get_md5)
	if _digests != known:
		changed.emit()


func _of_each(measure: Callable) -> Array:
	return Array(_paths).filter(FileAccess.file_exists).map(measure)
