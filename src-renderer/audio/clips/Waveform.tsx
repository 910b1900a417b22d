import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { FileFacts, Sound } from '../../../src-shared/audio/api';
import { loudnessOf, peaksOf } from '../../../src-shared/audio/levels';
import { durationWords, numberWords } from '../../../src-shared/audio/words';
import { memoize } from '../../../src-shared/change/memo';
import { toFailure } from '../../../src-shared/messages/failure';
import type { Phrase } from '../../../src-shared/messages/language';
import { useT, useTheme } from '../../project/preferences';
import { Notice } from '../../ui/Notice';
import { PlayButton } from '../PlayButton';
import { auditionClip, auditionPosition, stopAudition, useAudition } from '../sound/audition';
import { bufferOf } from '../sound/buffers';

const [COLUMNS, COLUMN_WIDTH, HEIGHT] = [300, 3, 192];
/** An arrow key moves by one step. */
const STEPS = 20;

interface Levels {
  readonly peaks: Float32Array;
  readonly peakDb: number;
  readonly lufs: number;
}

const levelsOf = memoize((buffer: AudioBuffer): Levels => {
  const channels = Array.from({ length: buffer.numberOfChannels }, (_, index) => buffer.getChannelData(index));
  const peaks = peaksOf(channels, COLUMNS);
  return { peaks, peakDb: 20 * Math.log10(Math.max(...peaks)), lufs: loudnessOf(channels, buffer.sampleRate) };
});

function useLevels(file: FileFacts): { levels?: Levels; failure?: Phrase } {
  const [state, setState] = useState<ReturnType<typeof useLevels>>({});
  useEffect(() => {
    let isCurrent = true;
    bufferOf(file).then(
      (buffer) => isCurrent && setState({ levels: levelsOf(buffer) }),
      (error: unknown) => isCurrent && setState({ failure: toFailure(error).words }),
    );
    return () => {
      isCurrent = false;
    };
  }, [file]);
  return state;
}

function usePosition(clip: string): number | undefined {
  const isPlaying = useAudition(({ voice }) => voice?.clip === clip);
  const [position, setPosition] = useState(0);
  useEffect(() => {
    if (!isPlaying) return;
    const timer = setInterval(() => setPosition(auditionPosition()), 33);
    return () => {
      clearInterval(timer);
      setPosition(0);
    };
  }, [isPlaying]);
  return isPlaying ? position : undefined;
}

interface WaveformProps {
  readonly clip: string;
  readonly name: string;
  readonly file: FileFacts;
  readonly sound: Sound;
}

/** A clip's shape and measures. Clicking in it, or the arrow keys, play from there. */
export function Waveform({ clip, name, file, sound: { seconds, rate, channels, loop } }: WaveformProps): ReactNode {
  const [t, theme, canvas] = [useT(), useTheme(), useRef<HTMLCanvasElement>(null)];
  const slider = useRef<HTMLInputElement>(null);
  const { levels, failure } = useLevels(file);
  const position = usePosition(clip);
  const played = Math.min(1, (position ?? 0) / seconds);
  const owner = `waveform ${clip}`;
  const seek = (share: number): void => auditionClip(owner, clip, { offset: share * seconds });
  useEffect(() => {
    const pen = canvas.current?.getContext('2d');
    if (!pen || !levels) return;
    const style = getComputedStyle(pen.canvas);
    const [ahead, behind] = [style.getPropertyValue('--border-strong'), style.getPropertyValue('--accent')];
    pen.reset();
    for (const [column, peak] of levels.peaks.entries()) {
      const height = Math.max(2, Math.min(1, peak) * HEIGHT);
      pen.fillStyle = position === undefined || column < played * COLUMNS ? behind : ahead;
      pen.fillRect(column * COLUMN_WIDTH, (HEIGHT - height) / 2, COLUMN_WIDTH, height);
    }
    pen.fillStyle = style.getPropertyValue('--text');
    const { width } = pen.canvas;
    for (const frame of loop ? [loop.start, loop.end] : [])
      pen.fillRect(Math.min(1, frame / rate / seconds) * (width - COLUMN_WIDTH), 0, COLUMN_WIDTH, HEIGHT);
  }, [levels, position, played, theme, loop, rate, seconds]);
  const level = (value: number | undefined, unit: string): string =>
    value === undefined
      ? '…'
      : Number.isFinite(value)
        ? `${numberWords(value, 1, t)} ${unit}`
        : t('silence', 'silence');
  const measures = [
    [t('Length', 'Durée'), durationWords(seconds, t)],
    [t('Rate', 'Fréquence'), `${numberWords(rate / 1000, 3, t)} kHz`],
    [t('Channels', 'Canaux'), [t('Mono', 'Mono'), t('Stereo', 'Stéréo')][channels - 1] ?? channels],
    [t('Peak', 'Crête'), level(levels?.peakDb, 'dB')],
    [t('Loudness', 'Sonie'), level(levels?.lufs, 'LUFS')],
  ];
  if (failure) return <Notice tone="danger">{t(failure)}</Notice>;
  return (
    <div className="stack">
      <div className="row">
        <PlayButton
          owner={owner}
          name={name}
          isPlaying={position !== undefined}
          play={() => auditionClip(owner, clip)}
        />
        <div className="waveform grow">
          <canvas
            ref={canvas}
            width={COLUMNS * COLUMN_WIDTH}
            height={HEIGHT}
            onClick={({ nativeEvent, currentTarget }) => {
              slider.current?.focus();
              seek(Math.max(0, nativeEvent.offsetX) / currentTarget.clientWidth);
            }}
          />
          <input
            ref={slider}
            type="range"
            max={STEPS - 1}
            aria-label={t('Position', 'Position')}
            aria-valuetext={durationWords(position ?? 0, t)}
            value={Math.round(played * STEPS)}
            onChange={({ target }) => seek(target.valueAsNumber / STEPS)}
            onKeyDown={(event) => {
              if (event.key !== ' ') return;
              event.preventDefault();
              if (position === undefined) seek(0);
              else stopAudition();
            }}
          />
        </div>
      </div>
      <dl className="measures">
        {measures.map(([label, value]) => (
          <div key={label}>
            <dt className="muted small">{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
