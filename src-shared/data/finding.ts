import { dotted, type Path } from '../change/path';
import { type Phrase, phrase } from '../messages/language';

const LEVELS = {
  invalid_value: 'error',
  missing_reference: 'error',
  invalid_address: 'error',
  read_only_address: 'error',
  type_error: 'error',
  scene_and_dialogue: 'error',
  empty_custom_sound: 'error',
  path_outside_project: 'error',
  misplaced_audio: 'error',
  unknown_sound_event: 'warning',
  missing_audio_file: 'warning',
  missing_image: 'warning',
  unusable_audio_file: 'warning',
  suspect_audio_file: 'warning',
  faulty_take: 'warning',
  outdated_take: 'warning',
  mute_sound: 'warning',
  unreachable_point: 'warning',
  no_declared_producer: 'warning',
  never_read: 'warning',
  masked_line: 'warning',
  no_incarnation: 'warning',
  needs_newer_schema: 'warning',
  unread_field: 'warning',
  repeated_name: 'warning',
  unfinished_text: 'warning',
  invalid_markup: 'warning',
  repeated_exit: 'warning',
  shared_order: 'warning',
  never_holds: 'warning',
  unusual_value: 'warning',
  endless_loop: 'warning',
} as const;

export type FindingCode = keyof typeof LEVELS;

export interface Finding {
  readonly level: 'error' | 'warning';
  readonly code: FindingCode;
  readonly path: Path;
  readonly words: Phrase;
}

export function finding(code: FindingCode, path: Path, en: string, fr: string): Finding {
  return { level: LEVELS[code], code, path, words: phrase(en, fr) };
}

export function isError({ level }: Finding): boolean {
  return level === 'error';
}

/** The shape that programs read. */
export function reportOf({ level, code, path, words }: Finding): {
  level: string;
  code: string;
  at: string;
  message: string;
} {
  return { level, code, at: dotted(path), message: words.en };
}
