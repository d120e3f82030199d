// A page of linked avatars, for the tests of bunce/elements.
import { html } from "./stage.js";

export const ADD_ON = '<script src="/web/dist/bunce-elements.js"></script>';

/** Their centres are at (50, 50), (150, 50) and so on. */
export const avatars = (count = 3) =>
  Array.from(
    { length: count },
    (_, i) => `<a class="avatar" id="a${i}" href="#to${i}">${i}</a>`,
  ).join("");

export const STYLES = `#box { display: flex; align-items: start; width: 600px; height: 400px }
.avatar { width: 60px; height: 60px; margin: 20px; border-radius: 50%; background: teal }`;

export const team = (content = `<div id="box">${avatars()}</div>`, css = "", script = undefined) =>
  html(ADD_ON + content, STYLES + css, script);

/** Runs in the page. */
export function helpers() {
  window.centreOf = (element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: left + width / 2, y: top + height / 2 };
  };
  /** The furthest that any element is from its body, in px. */
  window.worstGap = () => {
    const gaps = stage.bodies
      .filter(({ element }) => element)
      .map((body) => {
        const centre = centreOf(body.element);
        const { x, y } = stage.toWorld(centre.x, centre.y);
        return Math.hypot(x - body.x, y - body.y);
      });
    return gaps.length ? Math.max(...gaps) : Infinity;
  };
  window.log = [];
  window.start = async (options, elements = ".avatar") => {
    window.stage = await Bunce.mountElements(elements, options);
    for (const type of ["grab", "throw", "tap"]) {
      stage.on(type, ({ body }) => log.push(`${type} ${body.element?.id}`));
    }
    await afterFrames();
  };
  window.rested = async () => {
    await until(() => !stage.world.awakeCount);
    await afterFrames();
  };
}

/** Runs in the page of web/examples/team.html, after `helpers`. It goes by what the visitor sees. */
export function bowlHelpers() {
  const all = [...document.querySelectorAll(".avatar")];
  window.isSettled = async () =>
    (await framesAsked()) === 0 &&
    all.every((avatar) => getComputedStyle(avatar).translate !== "none");
  /** How far the outermost avatar below the rim reaches past the bowl's inside, in px. */
  window.furthestOut = () => {
    const { left, bottom, width } = bowl.getBoundingClientRect();
    const [x, y] = [left + width / 2, bottom - width / 2];
    const reaches = all
      .map((avatar) => ({ ...centreOf(avatar), radius: avatar.offsetWidth / 2 }))
      .filter((circle) => circle.y > y)
      .map((circle) => Math.hypot(circle.x - x, circle.y - y) + circle.radius);
    return Math.max(...reaches) - width / 2;
  };
}
