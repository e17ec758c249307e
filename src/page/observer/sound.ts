/** Whether playing media makes a sound, and for how long. */

/** An audio track that begins with this much digital silence is taken for an empty one. */
const SILENT_SECONDS = 1;
const LISTEN_MS = 2_500;
/** Lossy codecs leave a trace of noise in silence. This is about -66 dB. */
const NOISE_FLOOR = 0.0005;
const ENDLESS_SECONDS = 3_600;

/** Chromium's, and not yet in TypeScript's DOM types. */
declare const MediaStreamTrackProcessor: new (init: {
  track: MediaStreamTrack;
}) => {
  readable: ReadableStream<AudioData>;
};

const listened = new WeakMap<HTMLMediaElement, Promise<unknown>>();
const silent = new WeakSet<HTMLMediaElement>();

const playsAloud = (media: HTMLMediaElement): boolean =>
  !media.paused && !media.muted && media.volume > 0 && Reflect.get(media, "webkitAudioDecodedByteCount") !== 0;

async function beginsSilent(media: HTMLMediaElement): Promise<boolean> {
  const stream = (media as HTMLMediaElement & { captureStream(): MediaStream }).captureStream();
  try {
    const [track] = stream.getAudioTracks();
    const reader = track && new MediaStreamTrackProcessor({ track }).readable.getReader();
    for (let seconds = 0; seconds < SILENT_SECONDS; ) {
      const { value: chunk } = (await reader?.read()) ?? {};
      if (!chunk) return false;
      const samples = new Float32Array(chunk.numberOfFrames);
      chunk.copyTo(samples, { planeIndex: 0, format: "f32-planar" });
      seconds += chunk.numberOfFrames / chunk.sampleRate;
      chunk.close();
      if (samples.some((sample) => Math.abs(sample) > NOISE_FLOOR)) return false;
    }
    return true;
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

function listen(media: HTMLMediaElement): Promise<unknown> {
  // Media of another origin, or under DRM, may not be listened to, and counts as sound.
  const listening =
    listened.get(media) ??
    beginsSilent(media).then(
      (isSilent) => isSilent && silent.add(media),
      () => false,
    );
  listened.set(media, listening);
  return listening;
}

/** Resolves once it is known which of those that are playing have an empty audio track. */
export const listenTo = (all: Iterable<HTMLMediaElement>): Promise<unknown> =>
  Promise.race([
    Promise.all([...all].filter(playsAloud).map(listen)),
    new Promise((resolve) => setTimeout(resolve, LISTEN_MS)),
  ]);

export function isSounding(media: HTMLMediaElement): boolean {
  if (!playsAloud(media)) return false;
  void listen(media);
  return !silent.has(media);
}

/** "1:05.5" is 65.5. */
const secondsIn = (time: string): number => time.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);

/** A media fragment, such as `#t=8,10`, plays only that part. */
export function secondsOf({ loop, duration, currentSrc }: HTMLMediaElement): number {
  if (loop) return ENDLESS_SECONDS;
  const [, from = "", to] = /[#&]t=(?:npt:)?([\d:.]*)(?:,([\d:.]+))?/.exec(currentSrc.replace(/^[^#]*/, "")) ?? [];
  return Math.min(to ? secondsIn(to) : ENDLESS_SECONDS, duration || ENDLESS_SECONDS) - secondsIn(from);
}
