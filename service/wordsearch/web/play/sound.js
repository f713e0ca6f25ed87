// Short synthesised sounds.

import { byId } from "../common/dom.js";
import { browserMemory } from "../common/memory.js";

// The pitches of each tune, in hertz.
const TUNES = { found: [659, 988], miss: [196, 147], complete: [523, 659, 784, 1047] };
const BEAT = 0.09; // seconds

const mute = byId("mute");
let audio = null;

mute.checked = Boolean(browserMemory.get("mute"));
mute.addEventListener("change", () => browserMemory.set("mute", mute.checked));

/** Browsers allow sound only from within a gesture, which is over by the time an answer comes. */
export function prepareSound() {
  if (mute.checked || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume();
}

export function playSound(name) {
  if (mute.checked || !audio) return;
  TUNES[name].forEach((frequency, index) => {
    const start = audio.currentTime + index * BEAT;
    const end = start + 2.5 * BEAT;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.16, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  });
}
