// Plays the program's synthesiser, a little ahead of time.
import { clamp } from "./dom.js";

const SAMPLE_RATE_HZ = 44100; // Synth::kRate_hz
const FEED_PERIOD_MS = 15;
const LEAST_LEAD_S = 0.07;
const MOST_LEAD_S = 0.4;

/** @param {(count: number) => Float32Array<ArrayBuffer> | null} nextSamples null for silence */
export function playSound(nextSamples) {
  /** @type {AudioContext | undefined} */
  let audio;
  let nextSample = 0;
  let lead_s = LEAST_LEAD_S;
  let lastFeed_s = 0;

  // A browser is silent until the user has done something, and a gamepad's button counts.
  function feed() {
    if (!navigator.userActivation?.hasBeenActive && !audio) return;
    audio ??= new AudioContext({ sampleRate: SAMPLE_RATE_HZ });
    const now_s = audio.currentTime;
    // Long frames keep this from running, so the lead follows the longest gap of late.
    lead_s = clamp(Math.max(1.5 * (now_s - lastFeed_s), 0.998 * lead_s), LEAST_LEAD_S, MOST_LEAD_S);
    lastFeed_s = now_s;
    nextSample = Math.max(nextSample, Math.ceil(now_s * SAMPLE_RATE_HZ));
    const count = Math.floor((now_s + lead_s) * SAMPLE_RATE_HZ) - nextSample;
    const samples = count > 0 ? nextSamples(count) : null;
    if (!samples) return;
    const buffer = audio.createBuffer(1, count, SAMPLE_RATE_HZ);
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start(nextSample / SAMPLE_RATE_HZ);
    nextSample += count;
  }

  if (!("AudioContext" in window)) return;
  for (const kind of ["keydown", "pointerup"]) {
    addEventListener(kind, (event) => {
      if (!event.isTrusted || navigator.userActivation?.isActive === false) return;
      audio ??= new AudioContext({ sampleRate: SAMPLE_RATE_HZ });
      audio.resume().catch(() => {});
    });
  }
  setInterval(feed, FEED_PERIOD_MS);
}
