import { createReadStream } from 'node:fs';
import { loopIn } from '../../src-shared/audio/formats/wav';
import { type Samples, writeWav } from '../../src-shared/audio/formats/write-wav';
import { Failure, messageOf } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { readUserFile } from '../project/disk';

type Decoder = () => Promise<{ default(bytes: Uint8Array): Samples | Promise<Samples> }>;

/** By music-metadata's names for the container and the codec. */
const DECODERS: readonly (readonly [format: RegExp, decoder: Decoder])[] = [
  [/^WAVE (PCM|IEEE_FLOAT|ALAW|MULAW|ADPCM|DVI_ADPCM|non-PCM \(65534\))$/, () => import('@audio/decode-wav')],
  [/^AIFF/, () => import('@audio/decode-aiff')],
  [/^(FLAC|Ogg) FLAC$/, () => import('@audio/decode-flac')],
  [/^Ogg Opus$/, () => import('@audio/decode-opus')],
];

/** Goes by the content: given a name, music-metadata would trust its extension. */
async function decoderOf(path: string): Promise<Decoder | undefined> {
  const [{ parseStream }, stream] = [await import('music-metadata'), createReadStream(path)];
  const metadata = await parseStream(stream, undefined, { skipCovers: true }).catch(() => undefined);
  stream.destroy();
  return DECODERS.find(([format]) => format.test(`${metadata?.format.container} ${metadata?.format.codec}`))?.[1];
}

export async function isConvertible(path: string): Promise<boolean> {
  return (await decoderOf(path)) !== undefined;
}

/** The sound of a file as a WAV that Godot takes, at the same rate and with the same loop. `label` names it in errors. */
export async function convertToWav(path: string, label: string): Promise<Uint8Array> {
  const refuse = (en: string, fr: string): Failure =>
    new Failure(
      'cannot_convert',
      phrase(
        `${label} cannot be converted: ${en}. Export it as 16-bit PCM WAV.`,
        `${label} ne peut pas être converti : ${fr}. Exportez-le en WAV PCM 16 bits.`,
      ),
      { refusal: true },
    );
  const [bytes, decoder] = [readUserFile(path), await decoderOf(path)];
  if (!decoder) throw refuse('Hatchery does not read its encoding', 'Hatchery ne lit pas son encodage');
  const samples = await decoder()
    .then(({ default: decode }) => decode(bytes))
    .catch((error: unknown) => Promise.reject(refuse(messageOf(error), messageOf(error))));
  if (!samples.channelData[0]?.length || !(samples.sampleRate > 0))
    throw refuse('no sound could be decoded', 'aucun son n’a pu être décodé');
  const loop = loopIn({ size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) });
  return writeWav(samples, loop && loop.end > loop.start ? loop : undefined);
}
