import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';

/** The languages that Windows saves as Windows-1252. */
const WESTERN =
  'af br ca co da de en es eu fi fo fr fy ga gd gl id is it la lb ms nb nl nn no oc pt rm sv sw tl wa'.split(' ');

/** A file that is not Unicode is taken for Windows-1252, which is right for no other language. */
export function requireWestern(file: string, language: string | undefined): void {
  if (language === undefined || WESTERN.includes(language.split(/[_-]/)[0] ?? '')) return;
  throw new Failure(
    'unknown_encoding',
    phrase(
      `${file} is not in Unicode, and does not say which encoding its ${language} is in. Save it as UTF-8 (“CSV UTF-8” in Excel), or name its encoding, as with --encoding windows-1251.`,
      `${file} n’est pas en Unicode, et ne dit pas l’encodage de son texte en ${language}. Enregistrez-le en UTF-8 (« CSV UTF-8 » dans Excel), ou nommez son encodage.`,
    ),
    { refusal: true },
  );
}

export function decodeAs(bytes: Buffer, encoding: string, file: string): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Failure(
      'unknown_encoding',
      phrase(
        `${file} cannot be read as "${encoding}". Name an encoding such as windows-1250, windows-1251, shift_jis or gbk.`,
        `${file} ne se lit pas en « ${encoding} ». Nommez un encodage comme windows-1250, windows-1251, shift_jis ou gbk.`,
      ),
      { refusal: true },
    );
  }
}
