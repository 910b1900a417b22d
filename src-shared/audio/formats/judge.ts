import { afterTags, judgeMpeg } from './mpeg';
import { judgeOgg } from './ogg';
import { ascii, type Bytes, CUT_SHORT, problem, refused, unreadable, type Verdict } from './verdict';
import { judgeWav } from './wav';

const SIGNATURES: readonly (readonly [format: string, mark: RegExp])[] = [
  ['WAV', /^RIFF.{4}WAVE/s],
  ['Ogg', /^OggS/],
  ['RF64', /^(RF64|BW64)/],
  ['RIFX', /^RIFX/],
  ['FLAC', /^fLaC/],
  ['AIFF', /^FORM.{4}AIF/s],
  ['MP4', /^.{4}ftyp/s],
  ['WMA', /^0&\xb2u/],
  ['WebM', /^.E\xdf\xa3/s],
  ['CAF', /^caff/],
  ['AAC', /^\xff[\xf0\xf1\xf8\xf9]/],
];

function mislabelled(format: string, extension: string): Verdict {
  const fitting = format.toLowerCase();
  const canRename = ['wav', 'ogg', 'mp3'].includes(fitting);
  return refused(
    `It is named .${extension} but holds ${format}, so Godot will refuse it. ${canRename ? `Rename it to .${fitting}.` : 'Export it as WAV (16-bit PCM), Ogg Vorbis or MP3.'}`,
    `Il se nomme .${extension} mais contient du ${format} : Godot le refusera. ${canRename ? `Renommez-le en .${fitting}.` : 'Exportez-le en WAV (PCM 16 bits), Ogg Vorbis ou MP3.'}`,
  );
}

/** Whether Godot will load a file, judged by its content. */
export function judge(file: Bytes, extension: string): Verdict {
  if (file.size === 0) return unreadable('It is empty.', 'Il est vide.');
  const start = afterTags(file);
  const head = ascii(file.read(start, 32), 0, 32);
  if (head.startsWith('version https://git-lfs'))
    return {
      problem: problem(
        'unreadable',
        'It is a Git LFS pointer, not the sound itself. Run "git lfs pull".',
        'C’est un pointeur Git LFS, pas le son lui-même. Lancez « git lfs pull ».',
      ),
    };
  const format = SIGNATURES.find(([, mark]) => mark.test(head))?.[0];
  if (format === undefined) {
    const verdict = judgeMpeg(file);
    if (verdict) return 'sound' in verdict && extension !== 'mp3' ? mislabelled('MP3', extension) : verdict;
    return head.startsWith('RIFF') && file.size < 12
      ? CUT_SHORT
      : unreadable('It holds no sound that can be read.', 'Il ne contient aucun son lisible.');
  }
  if (format.toLowerCase() !== extension) return mislabelled(format, extension);
  if (start > 0)
    return refused(
      `An ID3 tag stands before the ${format} header, so Godot will refuse it. Export it again without tags.`,
      `Une étiquette ID3 précède l’en-tête ${format} : Godot le refusera. Exportez-le à nouveau sans étiquettes.`,
    );
  return format === 'WAV' ? judgeWav(file) : judgeOgg(file);
}
