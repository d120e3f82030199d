// A screen of the tests' own. A browser's shortcuts and questions answer only to real input.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { findProgram } from "../browser/chromium.js";

export const SCREEN = { width: 1200, height: 800 };

export async function openDesktop() {
  const screen = ["-screen", "0", `${SCREEN.width}x${SCREEN.height}x24`];
  // It picks a free display, and prints its number.
  const server = spawn(findProgram("XVFB", "Xvfb"), ["-displayfd", "1", "-noreset", ...screen], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(server.stdout, "data");
  const env = { ...process.env, DISPLAY: `:${Number(display)}`, WAYLAND_DISPLAY: undefined };
  // Without a window manager, no window has the keyboard. It ends with the screen.
  spawn(findProgram("OPENBOX", "openbox"), { env, stdio: "ignore" });
  const xdotool = (...words) => execFileSync("xdotool", words.map(String), { env });
  return {
    env,
    press: (...keys) => xdotool("key", ...keys),
    click: ({ x, y }) => xdotool("mousemove", Math.round(x), Math.round(y), "click", 1),
    close: () => server.kill(),
  };
}
