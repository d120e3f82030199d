// What the builder hands out: a piece of HTML, and the files that it names.

/**
 * @typedef {object} Character
 * @property {string} id Its name as a character on this page.
 * @property {string} name What the visitor calls it.
 * @property {Blob} [sheet] A friend has one.
 *
 * @typedef {object} Order
 * @property {Character[]} characters They take turns.
 * @property {number} count
 * @property {number} radius
 * @property {boolean} gravity
 */

export const FRIENDS_FILE = "bunce-friends.js";

/** @param {Order} order Under gravity they need friction and a dull bounce, or they never settle. */
export const physicsOf = ({ gravity }) =>
  gravity ? { gravity: 1500, restitution: 0.4, friction: 0.5 } : {};

/** @param {Order} order */
export const filesFor = ({ characters }) =>
  characters.some(({ sheet }) => sheet)
    ? ["bunce.js", "bunce-sprites.js", FRIENDS_FILE]
    : ["bunce.js"];

/** @param {Order} order */
export function snippetFor(order) {
  const { characters, count, radius } = order;
  const files = filesFor(order);
  const names = namesOf(characters);

  if (files.length === 1 && names.length === 1) {
    const settings = { character: names[0], count, radius, ...physicsOf(order) };
    const attributes = Object.entries(settings).map(([name, value]) => `${name}="${value}"`);
    return `<script src="bunce.js" defer></script>
<bunce-stage overlay ${attributes.join(" ")}></bunce-stage>`;
  }

  const settings = { count, radius, ...physicsOf(order) };
  const options = Object.entries(settings).map(([name, value]) => `${name}: ${value}`);
  return [
    ...files.map((file) => `<script src="${file}" defer></script>`),
    '<script type="module">',
    ...(files.includes(FRIENDS_FILE) ? ["  await bunceFriends;"] : []),
    `  const cast = [${names.map(literal).join(", ")}];`,
    `  const stage = await Bunce.mount({ ${options.join(", ")} });`,
    "  stage.bodies.forEach((body, n) => (body.character = cast[n % cast.length]));",
    "</script>",
  ].join("\n");
}

/**
 * The friends' pictures go inside a script, since a page that is opened from disk may not read files.
 * @param {Order} order
 */
export async function friendsFileFor({ characters }) {
  const names = namesOf(characters);
  const rows = characters.map(async ({ sheet }, index) =>
    sheet ? `    [${literal(names[index])}, "${await base64Of(sheet)}"],\n` : "",
  );
  return `// Friends for Bunce: each is a name and a PNG of its poses. Load it after bunce-sprites.js.
globalThis.bunceFriends = Promise.all(
  [
${(await Promise.all(rows)).join("")}  ].map(([name, base64]) => {
    const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    return Bunce.defineCharacter(name, new Blob([bytes], { type: "image/png" }));
  }),
);
`;
}

/**
 * Their names as characters on the other site, where no friend may take another's or a built-in one.
 * @param {Character[]} characters
 */
function namesOf(characters) {
  const taken = new Set(["burger", "fries", "ball", "none"]);
  return characters.map(({ id, name, sheet }) => {
    if (!sheet) return id;
    let unique = name;
    for (let copy = 2; taken.has(unique); copy++) unique = `${name} ${copy}`;
    taken.add(unique);
    return unique;
  });
}

/**
 * A string for a script, which cannot end the script's element and reads alike in any encoding.
 * Braces are escaped too, as many sites pass their HTML through a template engine.
 * @param {string} text
 */
function literal(text) {
  const escaped = (/** @type {string} */ unit) =>
    `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[^ -~]|[<>&{}]/g, escaped);
}

/** @param {Blob} blob */
async function base64Of(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
