// The sound of one impact: a short tone that drops in pitch as it dies, like a knuckle on a bun.

/** In px/s. A pile that is settling meets more gently than this, and makes no sound. */
export const SOFTEST = 10;
/** In px/s: a hit that is half as loud as any can be. */
const MIDDLING = 450;
/** The loudest knock in every slot adds up to less than full scale, so nothing clips. */
const PEAK = 0.35;

/** In Hz, for a radius of 20 px. Four times the radius is an octave lower. */
const PITCH = 520;
const LOWEST = 80;
const HIGHEST = 3000;
/** A knock starts this many times too high. */
const BEND = 1.5;

// In seconds.
const ATTACK = 0.001;
const BEND_TIME = 0.012;
const DECAY = 0.02; // the time constant
const LENGTH = 0.125;

/** Sound in one ear alone is unpleasant in headphones. */
const WIDEST_PAN = 0.8;

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * Books a knock, and returns the node to disconnect to call it off.
 * @param {AudioNode} output
 * @param {number} time On the audio clock.
 * @param {{ speed: number, radius: number, across: number }} hit `across` is 0 at the left, 1 at the right.
 */
export function knock(output, time, { speed, radius, across }) {
  const { context } = output;
  const pitch = clamp(PITCH * Math.sqrt(20 / radius), LOWEST, HIGHEST);
  const tone = new OscillatorNode(context, { type: "triangle", frequency: BEND * pitch });
  tone.frequency.setValueAtTime(BEND * pitch, time);
  tone.frequency.exponentialRampToValueAtTime(pitch, time + BEND_TIME);

  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, time);
  envelope.gain.linearRampToValueAtTime((PEAK * speed) / (speed + MIDDLING), time + ATTACK);
  envelope.gain.setTargetAtTime(0, time + ATTACK, DECAY);

  const panner = new StereoPannerNode(context, { pan: WIDEST_PAN * clamp(2 * across - 1, -1, 1) });
  tone.connect(envelope).connect(panner).connect(output);
  tone.onended = () => panner.disconnect();
  tone.start(time);
  tone.stop(time + LENGTH);
  return panner;
}
