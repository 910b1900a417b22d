import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { inspect } from '../../../src-main/audio/inspect';
import { LOOP_MODES } from '../../../src-shared/audio/formats/wav';
import { chunk, encoded, MP3, OGG, sampler, wav } from '../../shared/audio/files';
import { godotTest, runGodot } from '../../support/godot';
import { hatchery, projectWith, ROOT, write } from '../../support/project';

const SFX = 'assets/audio/sfx';
const REPORT = `extends SceneTree

func _init() -> void:
	var sounds := {}
	for file in DirAccess.get_files_at("res://${SFX}"):
		var path := "res://${SFX}/" + file
		var stream: AudioStream = load(path) if ResourceLoader.exists(path) else null
		var playback := stream.instantiate_playback() if stream else null
		if playback == null:
			continue
		playback.start()
		var peak := 0.0
		# A stream that stops at once may still click.
		for frame: Vector2 in playback.mix_audio(1.0, 8000).slice(500):
			peak = maxf(peak, absf(frame.y))
		var wav := stream as AudioStreamWAV
		var loop := [wav.loop_mode, wav.loop_begin, wav.loop_end] if wav and wav.loop_mode else []
		sounds[file] = {"seconds": stream.get_length(), "peak": peak, "loop": loop}
	print("SOUNDS ", JSON.stringify(sounds))
	quit()
`;

function gameWith(files) {
  const folder = projectWith({});
  write(folder, 'project.godot', 'config_version=5\n');
  write(folder, 'report.gd', REPORT);
  for (const [name, bytes] of Object.entries(files)) write(folder, `${SFX}/${name}`, bytes);
  return folder;
}

/** What Godot makes of each file that its importer takes. */
function importedBy(folder) {
  expect(runGodot(['--path', folder, '--import'])).toMatchObject({ status: 0, timedOut: false });
  const { stdout, stderr } = runGodot(['--path', folder, '-s', 'report.gd'], { seconds: 20 });
  expect(stdout, stderr.slice(-2000)).toContain('SOUNDS');
  return JSON.parse(/^SOUNDS (.*)/m.exec(stdout)[1]);
}

const floats = (bits) => {
  const samples = (bits === 32 ? new Float32Array(800) : new Float64Array(800)).fill(0.25);
  return wav({ tag: 3, bits }).fill(Buffer.from(samples.buffer), 44);
};
const ID3 = Buffer.concat([Buffer.from('ID3\x04\0\0\0\0\x01\0', 'latin1')], 138);
const LAST_TAG = Buffer.from('TAG'.padEnd(128, 'a title '));
const withLength = (length) => {
  const bytes = wav();
  bytes.writeUInt32LE(length, 40);
  return bytes;
};

godotTest('each verdict, length and loop is that of Godot’s importer @wide', { timeout: 120_000 }, async () => {
  const samples = readdirSync(join(ROOT, 'fixtures/encodings')).filter((name) => name !== 'streamed.wav');
  const files = {
    ...Object.fromEntries(samples.map((name) => [name, encoded(name)])),
    ...Object.fromEntries([8, 16, 24, 32].map((bits) => [`pcm-${bits}.wav`, wav({ bits, level: 0x2020 })])),
    'float-32.wav': floats(32),
    'float-64.wav': floats(64),
    'stereo.WAV': wav({ channels: 2 }),
    'odd-chunks.wav': wav({ before: [chunk('JUNK', Buffer.alloc(27))] }),
    'cut.wav': wav().subarray(0, 844),
    'piped-by-sox.wav': withLength(0x7ffff000),
    'tagged-at-the-end.wav': Buffer.concat([wav(), LAST_TAG]),
    'loop.wav': wav({ after: [sampler([0, 100, 700])] }),
    'ping-pong.wav': wav({ after: [sampler([1, 0, 400])] }),
    'empty-loop.wav': wav({ after: [sampler()] }),
    'empty.wav': Buffer.alloc(0),
    'no-samples.wav': wav().subarray(0, 44),
    'tag-first.wav': Buffer.concat([ID3, wav()]),
    'vorbis.ogg': OGG,
    'padded.ogg': Buffer.concat([OGG, Buffer.alloc(5000)]),
    'plain.mp3': MP3,
    'tagged.mp3': Buffer.concat([MP3, LAST_TAG]),
    'cut.mp3': MP3.subarray(0, MP3.length / 2),
    'cut-no-header.mp3': encoded('no-header.mp3').subarray(0, 30_000),
    'wav-inside.mp3': wav(),
    'mp3-inside.wav': MP3,
    'mp3-inside.ogg': MP3,
    'text.ogg': Buffer.from('<html>Not found</html>'),
  };
  const folder = gameWith(files);
  const [imported, ours, theirs] = [importedBy(folder), {}, {}];
  for (const name of Object.keys(files)) {
    const { sound } = await inspect(join(folder, SFX, name), name);
    const { seconds, peak = 0, loop } = imported[name] ?? {};
    const { mode, start, end } = sound?.loop ?? {};
    ours[name] = sound ? [sound.seconds, mode ? [LOOP_MODES.indexOf(mode) + 1, start, end] : []] : 'mute';
    // This sample opens on silence.
    theirs[name] = peak > 0.01 || name.includes('no-header') ? [expect.closeTo(seconds, 3), loop] : 'mute';
  }
  expect(ours).toEqual(theirs);
  expect(Object.values(ours).filter((verdict) => verdict === 'mute').length).toBeGreaterThan(10);
});

godotTest('Godot never finishes reading a piped WAV @wide', () => {
  const folder = gameWith({ 'streamed.wav': encoded('streamed.wav'), 'good.wav': wav() });
  const load = (name) => {
    write(
      folder,
      'load.gd',
      `extends SceneTree\nfunc _init():\n\tEngine.print_error_messages = false\n\tAudioStreamWAV.load_from_file("res://${SFX}/${name}")\n\tquit()\n`,
    );
    return runGodot(['--path', folder, '-s', 'load.gd'], { seconds: name === 'good.wav' ? 50 : 4 }).timedOut;
  };
  expect([load('good.wav'), load('streamed.wav')]).toEqual([false, true]);
});

godotTest('Godot takes every converted file, and does not see the originals @wide', { timeout: 120_000 }, () => {
  const folder = gameWith({ 'looped.wav': wav({ tag: 7, bits: 8, after: [sampler([0, 100, 700])] }) });
  cpSync(join(ROOT, 'fixtures/encodings'), join(folder, SFX), { recursive: true });
  for (const name of readdirSync(join(folder, SFX)).filter((file) => /\.(mp3|m4a)$|surround\.ogg/.test(file)))
    rmSync(join(folder, SFX, name));
  expect(hatchery('audio', 'convert', folder, '--json').json.failed).toEqual([]);
  const tone = (seconds, level = 0.125) => ({
    seconds: expect.closeTo(seconds, 1),
    peak: expect.closeTo(level, 1),
    loop: [],
  });
  expect(importedBy(folder)).toEqual({
    ...Object.fromEntries(
      ['extensible', 'mu-law', 'adpcm', 'opus', 'flac', 'tone', 'tone (2)'].map((name) => [`${name}.wav`, tone(0.5)]),
    ),
    'surround.wav': tone(0.1, 0.09),
    'streamed.wav': tone(0.6),
    'looped.wav': expect.objectContaining({ loop: [1, 100, 700] }),
  });
  expect(readFileSync(join(folder, 'assets/audio/originals/sfx/streamed.wav'))).toEqual(encoded('streamed.wav'));
});
