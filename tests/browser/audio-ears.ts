import { expect } from '../support/browser';

/** Notes what the page asks of a real audio context: each source, its offset, its fades and its end. */
export const listen = (page) =>
  page.addInitScript(() => {
    const [next, ramps, sources] = [new Map(), new Map(), []];
    const spy = (type, method, note) => {
      const real = type.prototype[method];
      type.prototype[method] = function (...args) {
        note(this, ...args);
        return real.apply(this, args);
      };
    };
    spy(AudioNode, 'connect', (node, target) => next.set(node, target));
    spy(AudioParam, 'setValueAtTime', (param, from, at) =>
      ramps.set(param, [...(ramps.get(param) ?? []), { from, at, before: param.value }]),
    );
    spy(AudioParam, 'linearRampToValueAtTime', (param, to, end) => {
      const ramp = ramps.get(param).at(-1);
      Object.assign(ramp, { to, seconds: Number((end - ramp.at).toFixed(3)) });
    });
    spy(AudioBufferSourceNode, 'start', (node, _, offset) => sources.push({ node, offset, at: performance.now() }));
    spy(AudioScheduledSourceNode, 'stop', (node) => {
      sources.find((source) => source.node === node).isStopped = true;
    });
    globalThis.voices = () =>
      sources.map(({ node, offset, at, isStopped = false }) => {
        const fade = next.get(next.get(node)).gain;
        return {
          offset,
          isStopped,
          at: at / 1000,
          length: Math.round(node.buffer.duration),
          loop: node.loop,
          startLevel: ramps.get(fade)?.[0].before,
          level: fade.value,
          fades: (ramps.get(fade) ?? []).map(({ to, seconds }) => [to, seconds]),
        };
      });
  });

export const voices = (page) => page.evaluate(() => globalThis.voices());
export const expectVoices = (page, wanted) => expect.poll(() => voices(page)).toMatchObject(wanted);
export const expectPlaying = (page, wanted) =>
  expect.poll(async () => (await voices(page)).filter(({ isStopped }) => !isStopped)).toMatchObject(wanted);
