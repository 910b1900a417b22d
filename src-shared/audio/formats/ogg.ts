import { ascii, type Bytes, CUT_SHORT, DAMAGED, little, refused, type Verdict } from './verdict';

const [FIRST_PAGE, LAST_PAGE] = [2, 4];
const MAX_PAGE_BYTES = 65_307;
const HEADER_PACKETS = 3;
const MAX_STREAMS = 32;
const CODECS = new Map([
  ['OpusHead', 'Opus'],
  ['\x7fFLAC', 'FLAC'],
  ['Speex', 'Speex'],
  ['\x80theora', 'Theora video'],
  ['OVP80', 'VP8 video'],
]);

interface Page {
  readonly flags: number;
  /** How many samples have been played by its end. */
  readonly samples: number;
  readonly stream: number;
  readonly segments: Uint8Array;
  readonly body: Uint8Array;
  readonly end: number;
}

/** The page at an offset, if it is all there. */
function pageAt(bytes: Uint8Array, offset: number): Page | undefined {
  if (bytes[offset] !== 0x4f || ascii(bytes, offset, 5) !== 'OggS\0') return undefined;
  const start = offset + 27 + (bytes[offset + 26] ?? 0);
  const end = bytes.subarray(offset + 27, start).reduce((sum, length) => sum + length, start);
  if (end > bytes.length) return undefined;
  return {
    flags: bytes[offset + 5] ?? 0,
    // A page on which no packet ends holds -1.
    samples: (bytes[offset + 13] ?? 0) >= 0x80 ? 0 : little(bytes, offset + 6, 8),
    stream: little(bytes, offset + 14, 4),
    segments: bytes.subarray(offset + 27, start),
    body: bytes.subarray(start, end),
    end,
  };
}

function firstPages(file: Bytes): Page[] {
  const [head, pages]: [Uint8Array, Page[]] = [file.read(0, MAX_PAGE_BYTES), []];
  for (let page = pageAt(head, 0); page && page.flags & FIRST_PAGE; page = pageAt(head, page.end)) {
    if (pages.push(page) === MAX_STREAMS) break;
  }
  return pages;
}

/** Searched from the end, past whatever a tagger or an unfinished copy left there. */
function lastPage(file: Bytes, stream: number): Page | undefined {
  for (let end = file.size; end > 0; end -= MAX_PAGE_BYTES) {
    const start = Math.max(0, end - MAX_PAGE_BYTES);
    const bytes = file.read(start, 2 * MAX_PAGE_BYTES);
    for (let offset = end - start - 1; offset >= 0; offset--) {
      const page = pageAt(bytes, offset);
      if (page?.stream === stream && page.samples > 0) return page;
    }
  }
  return undefined;
}

/** Vorbis codes a block of pure silence in one byte. It reads no further than the first page that holds more. */
function isSilent(file: Bytes, stream: number): boolean {
  let headers = 0;
  for (let offset = 0; offset < file.size; ) {
    const page = pageAt(file.read(offset, MAX_PAGE_BYTES), 0);
    if (!page) return false;
    for (const length of page.stream === stream ? page.segments : []) {
      if (headers >= HEADER_PACKETS && length > 1) return false;
      if (length < 255) headers++;
    }
    offset += page.end;
  }
  return true;
}

export function judgeOgg(file: Bytes): Verdict {
  const pages = firstPages(file);
  const holds = (page: Page, mark: string): boolean => ascii(page.body, 0, mark.length) === mark;
  const codec = [...CODECS].find(([mark]) => pages.some((page) => holds(page, mark)))?.[1];
  if (codec)
    return refused(
      `This .ogg holds ${codec}, and Godot loads only Vorbis. Export it as Ogg Vorbis (ffmpeg: -vn -c:a libvorbis).`,
      `Ce .ogg contient du ${codec}, et Godot ne charge que du Vorbis. Exportez-le en Ogg Vorbis (ffmpeg : -vn -c:a libvorbis).`,
    );
  const first = pages.find((page) => holds(page, '\x01vorbis'));
  if (!first || first.body.length < 30) return file.size < 58 ? CUT_SHORT : DAMAGED;
  const [channels, rate] = [little(first.body, 11, 1), little(first.body, 12, 4)];
  if (channels === 0 || rate === 0) return DAMAGED;
  const last = lastPage(file, first.stream);
  if (!last) return CUT_SHORT;
  return {
    sound: { seconds: last.samples / rate, rate, channels },
    isCut: !(last.flags & LAST_PAGE),
    isSilent: isSilent(file, first.stream),
  };
}
