// The Emoji tab.
import { element } from "../dom.js";

const EMOJI = {
  Fox: "🦊",
  Frog: "🐸",
  Octopus: "🐙",
  Panda: "🐼",
  Doughnut: "🍩",
  Melon: "🍉",
  Sun: "🌞",
  Ghost: "👻",
};
/** Every emoji has one of these: a picture, half a flag or a keycap. */
const PICTOGRAPH = /\p{Extended_Pictographic}|\p{Regional_Indicator}|\u20E3/u;

/**
 * @param {import("./markup.js").Parts} parts
 * @param {import("./maker.js").Say} say
 * @param {(emoji: string, name: string) => void} choose
 */
export function connectEmoji({ emoji, emojiList }, say, choose) {
  function read() {
    const typed = Array.from(new Intl.Segmenter().segment(emoji.value), ({ segment }) => segment);
    const last = typed.filter((text) => PICTOGRAPH.test(text)).at(-1);
    const known = Object.entries(EMOJI).find(([, text]) => text === last)?.[0];
    if (last) choose(last, known ?? last);
    else if (emoji.value.trim()) say("That is not an emoji. Pick one, or paste one in.", "error");
    else say("");
  }

  emoji.oninput = read;
  for (const text of Object.values(EMOJI)) {
    const onclick = () => {
      emoji.value = text;
      read();
    };
    emojiList.append(element("button", { onclick }, text));
  }
}
