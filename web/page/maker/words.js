// What the dialog says.

export const PROGRESS = {
  preparing: "Getting ready…",
  drawing: "Gemini is drawing. This can take a minute…",
  cutting: "Cutting out…",
};

const USE_THE_FILE = "Save the picture, and choose the file here.";

/** @type {Record<string, string>} The library words these for a site's owner, who can mend them. */
const FOR_VISITORS = {
  BUNCE_AI_NETWORK: "The drawing service could not be reached. Check your connection.",
  BUNCE_PICTURE_CORS: `That site does not share its pictures this way. ${USE_THE_FILE}`,
  BUNCE_PICTURE_NETWORK: `The picture could not be fetched. ${USE_THE_FILE}`,
  BUNCE_PICTURE_BLOCKED: "This page cannot open SVG files. Use a PNG or a JPEG.",
};

/** @param {any} error */
export const explain = (error) => FOR_VISITORS[error?.code] ?? String(error?.message ?? error);

/**
 * @param {import("../../sprites.js").CutOut} looks
 * @param {boolean} [isFresh] Whether Gemini has just drawn it.
 */
export function announce({ frames, doubt }, isFresh) {
  if (doubt) return `${doubt} You can change that.`;
  if (frames.length > 1)
    return `Five poses, ${isFresh ? "fresh from the grill" : "ready to walk"}.`;
  if (!isFresh) return "Ready to roll.";
  return "Gemini did not draw five poses. Keep this as one picture, or try again.";
}
